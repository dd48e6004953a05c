package dev.backlot.importer.assimp;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.Influences;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIBone;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIVertexWeight;
import org.lwjgl.system.MemoryUtil;

/** Joins the bones of one node's meshes, which Assimp lists apart, into one skin. */
final class Rig {
  /** A null name stands for the mesh's own node, which carries the vertices that no bone moves. */
  private record Bone(@Nullable String name, Matrix4d inverseBind) {}

  private final Map<Bone, Integer> joints = new LinkedHashMap<>();

  Influences influences(AIMesh mesh) throws CompileException {
    Influences influences = new Influences(mesh.mNumVertices());
    for (AIBone bone : Structs.list(mesh.mBones(), AIBone::create)) {
      int joint = joint(new Bone(bone.mName().dataString(), Structs.matrix(bone.mOffsetMatrix())));
      long weights = MemoryUtil.memGetAddress(bone.address() + AIBone.MWEIGHTS);
      for (long i = 0; weights != MemoryUtil.NULL && i < bone.mNumWeights(); i++) {
        long weight = weights + i * AIVertexWeight.SIZEOF;
        int vertex = AIVertexWeight.nmVertexId(weight);
        if (vertex < 0 || vertex >= mesh.mNumVertices()) {
          throw Faults.damaged("A bone moves a vertex that its mesh does not have.");
        }
        influences.add(vertex, joint, AIVertexWeight.nmWeight(weight));
      }
    }
    if (influences.hasLooseVertices()) {
      influences.bindLooseVerticesTo(joint(new Bone(null, new Matrix4d())));
    }
    return influences;
  }

  private int joint(Bone bone) {
    joints.putIfAbsent(bone, joints.size());
    return joints.getOrDefault(bone, 0);
  }

  /** Returns the index of a new skin for this node, or -1 if its meshes have no bones. */
  int addSkin(SceneBuilder scene, int node, Map<String, Integer> nodesByName)
      throws CompileException {
    List<Integer> nodes = new ArrayList<>();
    float[] inverseBinds = new float[16 * joints.size()];
    for (Bone bone : joints.keySet()) {
      Integer found = bone.name() == null ? null : nodesByName.get(bone.name());
      if (found == null && bone.name() != null) {
        scene.warn("A mesh follows bones that the file does not have; those parts stay still.");
      }
      (found == null ? new Matrix4d() : bone.inverseBind()).get(inverseBinds, 16 * nodes.size());
      nodes.add(found == null ? node : found);
    }
    return nodes.isEmpty() ? -1 : scene.addSkin(nodes, inverseBinds);
  }
}
