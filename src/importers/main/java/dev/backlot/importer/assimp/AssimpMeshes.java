package dev.backlot.importer.assimp;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Mesh;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.Influences;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Offsets;
import dev.backlot.importer.scene.Polygon;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Shape;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lwjgl.assimp.AIAnimMesh;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Pointer;

/** Converts the meshes of a node, one for each material in Assimp, into one mesh of ours. */
final class AssimpMeshes {
  private final SceneBuilder scene;
  private final List<AIMesh> meshes;
  private final AssimpMaterials materials;

  private final Map<List<Integer>, Converted> converted = new HashMap<>();

  /** A mesh's index in the scene, its bones, and its number of morph targets. */
  record Converted(int mesh, Rig rig, int morphs) {}

  AssimpMeshes(SceneBuilder scene, AIScene imported, String extension) {
    this.scene = scene;
    meshes = Structs.list(imported.mMeshes(), AIMesh::create);
    materials = new AssimpMaterials(scene, imported, extension);
  }

  Converted get(List<Integer> indices) throws IOException {
    Converted known = converted.get(indices);
    if (known != null) {
      return known;
    }
    if (indices.stream().anyMatch(index -> index < 0 || index >= meshes.size())) {
      throw Faults.damaged("A node uses a mesh that the file does not have.");
    }
    List<AIMesh> own = indices.stream().map(meshes::get).toList();
    List<Mesh.Morph> morphs = morphs(own);
    boolean skinned = own.stream().anyMatch(mesh -> mesh.mNumBones() > 0);
    Rig rig = new Rig();
    List<Geometry> parts = new ArrayList<>();
    for (AIMesh mesh : own) {
      List<Geometry> added = parts(mesh, morphs.size());
      if (skinned) {
        Influences influences = rig.influences(mesh);
        added.forEach(part -> influences.applyTo(part, scene));
      }
      parts.addAll(added);
    }
    Shape shape = new Shape(own.get(0).mName().dataString(), parts, morphs);
    Converted result = new Converted(scene.add(shape), rig, morphs.size());
    converted.put(indices, result);
    return result;
  }

  private List<Mesh.Morph> morphs(List<AIMesh> own) {
    List<Mesh.Morph> morphs = new ArrayList<>();
    for (AIMesh mesh : own) {
      List<AIAnimMesh> targets = Structs.list(mesh.mAnimMeshes(), AIAnimMesh::create);
      for (int i = morphs.size(); i < targets.size(); i++) {
        String name = targets.get(i).mName().dataString();
        double weight = targets.get(i).mWeight();
        morphs.add(new Mesh.Morph(name.isEmpty() ? "Morph " + (i + 1) : name, weight));
      }
    }
    return morphs;
  }

  private List<Geometry> parts(AIMesh mesh, int morphCount) throws IOException {
    int count = mesh.mNumVertices();
    Faults.checkBuffer(scene.job().limits(), 16 * Integer.toUnsignedLong(count), "A mesh");
    float[] positions = Structs.floats(mesh.address() + AIMesh.MVERTICES, 3 * count);
    Map<Attribute, float[]> attributes = attributes(mesh, count);
    List<AIAnimMesh> targets = Structs.list(mesh.mAnimMeshes(), AIAnimMesh::create);
    List<Offsets> morphs =
        IntStream.range(0, morphCount)
            .mapToObj(
                i ->
                    i < targets.size() && targets.get(i).mNumVertices() == count
                        ? offsets(targets.get(i), positions, attributes)
                        : Offsets.NONE)
            .toList();
    List<Geometry> parts = new ArrayList<>();
    Polygon cutter = new Polygon();
    for (Map.Entry<Topology, IntList> faces : faces(mesh, positions, cutter).entrySet()) {
      int material = materials.get(mesh.mMaterialIndex(), attributes.containsKey(Attribute.COLOUR));
      Geometry part = new Geometry(faces.getKey(), material, positions, faces.getValue().toArray());
      attributes.forEach(part::put);
      part.cutFrom(cutter.innerEdges(faces.getValue())).smooth(Geometry.CREASED);
      part.morph(morphs, IntList.sequence(count));
      parts.add(part);
    }
    return parts;
  }

  private static Map<Attribute, float[]> attributes(AIMesh mesh, int count) {
    Map<Attribute, float[]> attributes = new HashMap<>();
    attributes.put(Attribute.NORMAL, Structs.floats(mesh.address() + AIMesh.MNORMALS, 3 * count));
    for (int set = 0; set < Assimp.AI_MAX_NUMBER_OF_TEXTURECOORDS; set++) {
      int skip = set * Pointer.POINTER_SIZE;
      float[] uvw = Structs.floats(mesh.address() + AIMesh.MTEXTURECOORDS + skip, 3 * count);
      float[] uvs = new float[uvw.length / 3 * 2];
      for (int vertex = 0; 2 * vertex < uvs.length; vertex++) {
        uvs[2 * vertex] = uvw[3 * vertex];
        uvs[2 * vertex + 1] = 1 - uvw[3 * vertex + 1];
      }
      attributes.put(Attribute.uvs(set), uvs);
    }
    for (int set = 0; set < Assimp.AI_MAX_NUMBER_OF_COLOR_SETS; set++) {
      float[] colours =
          Structs.floats(
              mesh.address() + AIMesh.MCOLORS + (long) set * Pointer.POINTER_SIZE, 4 * count);
      // A layer that was added and never painted is black, and would hide the material.
      boolean painted = false;
      for (int i = 0; i < colours.length && !painted; i++) {
        painted = i % 4 != 3 && colours[i] > 0;
      }
      if (painted) {
        attributes.put(Attribute.colours(set), Srgb.toLinear(colours));
      }
    }
    attributes.values().removeIf(values -> values.length == 0);
    return attributes;
  }

  private static Offsets offsets(
      AIAnimMesh target, float[] positions, Map<Attribute, float[]> attributes) {
    return Offsets.ofAll(
        difference(target.address() + AIAnimMesh.MVERTICES, positions),
        difference(
            target.address() + AIAnimMesh.MNORMALS,
            attributes.getOrDefault(Attribute.NORMAL, new float[0])));
  }

  private static float[] difference(long field, float[] base) {
    float[] values = Structs.floats(field, base.length);
    for (int i = 0; i < values.length; i++) {
      values[i] -= base[i];
    }
    return values;
  }

  private Map<Topology, IntList> faces(AIMesh mesh, float[] positions, Polygon polygon)
      throws CompileException {
    Map<Topology, IntList> lists = new EnumMap<>(Topology.class);

    long faces = MemoryUtil.memGetAddress(mesh.address() + AIMesh.MFACES);
    int count = faces == MemoryUtil.NULL ? 0 : mesh.mNumFaces();
    for (long face = faces; face < faces + (long) count * AIFace.SIZEOF; face += AIFace.SIZEOF) {
      long corners = MemoryUtil.memGetAddress(face + AIFace.MINDICES);
      int size = AIFace.nmNumIndices(face);
      if (corners == MemoryUtil.NULL || size < 1) {
        scene.warn("Some faces have no corners and are left out. The file may be cut short.");
        continue;
      }
      Topology topology =
          size > 2 ? Topology.TRIANGLES : size == 2 ? Topology.LINES : Topology.POINTS;
      IntList list = lists.computeIfAbsent(topology, key -> new IntList());
      for (long i = 0; i < size; i++) {
        int vertex = MemoryUtil.memGetInt(corners + 4 * i);
        Geometry.checkIndex(vertex, positions.length / 3);
        if (size > 3) {
          polygon.add(
              vertex, positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
        } else {
          list.add(vertex);
        }
      }
      polygon.cutInto(list);
    }
    for (int vertex = 0; count == 0 && vertex < positions.length / 3; vertex++) {
      lists.computeIfAbsent(Topology.POINTS, key -> new IntList()).add(vertex);
    }
    return lists;
  }
}
