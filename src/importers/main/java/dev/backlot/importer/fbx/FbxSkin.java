package dev.backlot.importer.fbx;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.scene.Influences;
import dev.backlot.importer.scene.SceneBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4d;

/** The bones of one mesh. A last joint, the mesh's own node, takes the points that none moves. */
final class FbxSkin {
  private final List<FbxObject> clusters;

  private FbxSkin(List<FbxObject> clusters) {
    this.clusters = clusters;
  }

  static Optional<FbxSkin> of(FbxObject geometry, SceneBuilder scene) {
    List<FbxObject> skins = geometry.inputs("Deformer", "Skin");
    if (skins.size() > 1) {
      scene.warn("A mesh has several skins; only the first is used.");
    }
    if (skins.stream()
        .anyMatch(skin -> skin.element.child("SkinningType").text(0).equals("DualQuaternion"))) {
      scene.warn("Dual quaternion skinning is drawn as linear, so twisted joints look thinner.");
    }
    return skins.stream()
        .findFirst()
        .map(
            skin ->
                skin.inputs("Deformer").stream()
                    .filter(cluster -> !cluster.inputs("Model").isEmpty())
                    .toList())
        .filter(bound -> !bound.isEmpty())
        .map(FbxSkin::new);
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
