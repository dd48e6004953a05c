package dev.backlot.importer;

import dev.backlot.compiler.Job;
import dev.backlot.format.ModelFile;
import dev.backlot.importer.assimp.AssimpReader;
import dev.backlot.importer.fbx.FbxReader;
import dev.backlot.importer.gltf.GltfReader;
import dev.backlot.importer.mesh.ObjReader;
import dev.backlot.importer.mesh.OffReader;
import dev.backlot.importer.mesh.PlyReader;
import dev.backlot.importer.mesh.StlReader;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Signature;
import dev.backlot.importer.threemf.ThreeMfReader;
import java.io.IOException;
import java.util.List;

/** Compiles models of every format that Backlot reads. */
public final class ModelPlugin extends BuiltInPlugin {
  public ModelPlugin() {
    super(
        "model",
        5,
        ModelFile.EXTENSION,
        "gltf glb vrm obj stl ply off 3mf fbx dae zae 3ds ac ac3d amf ase b3d bvh cob dxf ifc iqm"
            + " lwo lws lxo md2 md3 md5mesh md5anim mdl ms3d ogex pmx sib smd x x3d xgl");
  }

  @Override
  public List<Argument> arguments() {
    return List.of(
        new Argument(
            "normals",
            "auto",
            "auto|flat|smooth",
            "What faces without normals get: what their format implies, flat normals, or smooth"
                + " ones with hard edges above 40 degrees"),
        new Argument(
            "box-tree", "false", "true|false", "Stores trees of bounding boxes, for casting rays"));
  }

  @Override
  void read(Job job) throws IOException {
    Signature signature = identify(Signature.of(job.source()));
    try (SceneBuilder scene = new SceneBuilder(job)) {
      switch (signature.extension()) {
        case "gltf", "glb", "vrm" -> GltfReader.read(scene.preparing());
        case "obj" -> ObjReader.read(scene.preparing(), signature);
        case "stl" -> StlReader.read(scene.preparing(), signature);
        case "ply" -> PlyReader.read(scene.preparing());
        case "off" -> OffReader.read(scene.preparing());
        case "3mf" -> ThreeMfReader.read(scene.preparing());
        case "fbx" -> FbxReader.read(scene.preparing());
        default -> AssimpReader.read(scene, signature);
      }
      scene.write();
    }
  }

  /** Goes by the content where that is unmistakable, since downloads are often misnamed. */
  private static Signature identify(Signature file) {
    String format = file.extension();
    if (file.startsWith("glTF\1\0") || file.startsWith("glTF\2\0")) {
      format = "glb";
    } else if (file.startsWith("ply\n") || file.startsWith("ply\r")) {
      format = "ply";
    } else if (file.startsWith("Kaydara FBX")) {
      format = "fbx";
    }
    return new Signature(format, file.head());
  }
}
