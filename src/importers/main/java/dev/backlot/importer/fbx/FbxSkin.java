package dev.backlot.importer.fbx;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.scene.Influences;
import dev.backlot.importer.scene.SceneBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4d;

/** The bones of one mesh. A last joint, the mesh's own node, takes the points that none moves. */
final class FbxSkin {
  private final List<FbxObject> clusters;

  private final Element element;

  private FbxSkin(FbxObject skin) {
    element = skin.element;
    clusters =
        skin.inputs("Deformer").stream()
            .filter(cluster -> !cluster.inputs("Model").isEmpty())
            .toList();
  }

  static Optional<FbxSkin> of(FbxObject geometry, SceneBuilder scene) {
    List<FbxObject> skins = geometry.inputs("Deformer", "Skin");
    if (skins.size() > 1) {
      scene.warn("A mesh has several skins; only the first is used.");
    }
    return skins.stream().findFirst().map(FbxSkin::new).filter(skin -> !skin.clusters.isEmpty());
  }

  /** Returns how much each point is skinned by dual quaternions; empty for a linear skin. */
  float[] dualShares(int points) throws CompileException {
    String kind = element.child("SkinningType").text(0);
    float[] shares = new float[kind.equals("DualQuaternion") || kind.equals("Blend") ? points : 0];
    Arrays.fill(shares, kind.equals("Blend") ? 0 : 1);
    int[] listed = element.child("Indexes").ints();
    float[] weights = element.child("BlendWeights").floats();
    for (int i = 0; kind.equals("Blend") && i < Math.min(listed.length, weights.length); i++) {
      if (listed[i] >= 0 && listed[i] < points) {
        shares[listed[i]] = weights[i] > 0 ? Math.min(1, weights[i]) : 0;
      }
    }
    return shares;
  }

  Influences influences(int points) throws CompileException {
    Influences influences = new Influences(points);
    for (int joint = 0; joint < clusters.size(); joint++) {
      int[] moved = clusters.get(joint).element.child("Indexes").ints();
      float[] weights = clusters.get(joint).element.child("Weights").floats();
      for (int i = 0; i < Math.min(moved.length, weights.length); i++) {
        if (moved[i] >= 0 && moved[i] < points) {
          influences.add(moved[i], joint, weights[i]);
        }
      }
    }
    return influences;
  }

  int looseJoint() {
    return clusters.size();
  }

  /** Adds the skin for one model that shows the mesh, given its matrix from the mesh. */
  int addTo(
      SceneBuilder scene, FbxObject model, Matrix4d fromMesh, boolean loose, Hierarchy hierarchy)
      throws CompileException {
    List<Integer> joints = new ArrayList<>();
    float[] binds = new float[16 * (clusters.size() + (loose ? 1 : 0))];
    for (FbxObject cluster : clusters) {
      FbxObject bone = cluster.inputs("Model").get(0);
      // In a file, unlike in Autodesk's SDK, this already leads from the model to the bone.
      double[] toBone = cluster.element.child("Transform").doubles();
      Matrix4d bind =
          toBone.length >= 16
              ? new Matrix4d().set(toBone)
              : hierarchy.bound(bone).invertAffine().mul(hierarchy.bound(model));
      bind.mul(fromMesh).get(binds, 16 * joints.size());
      joints.add(hierarchy.index(bone));
    }
    if (loose) {
      fromMesh.get(binds, 16 * joints.size());
      joints.add(hierarchy.index(model));
    }
    return scene.addSkin(joints, binds);
  }
}
