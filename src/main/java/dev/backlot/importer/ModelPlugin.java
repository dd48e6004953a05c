package dev.backlot.importer;

import dev.backlot.compiler.Job;
import dev.backlot.compiler.Plugin;
import dev.backlot.importer.gltf.GltfReader;
import dev.backlot.importer.mesh.ObjReader;
import dev.backlot.importer.scene.Scene;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Compiles models of every format that Backlot reads. */
public final class ModelPlugin implements Plugin {
  private static final Set<String> EXTENSIONS = Set.of("gltf glb vrm obj".split(" "));

  @Override
  public String name() {
    return "model";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Set<String> extensions() {
    return EXTENSIONS;
  }

  @Override
  public String outputExtension() {
    return "blmodel";
  }

  @Override
  public List<Argument> arguments() {
    return List.of(
        new Argument(
            "normals",
            "auto",
            "auto|flat|smooth",
            "What faces without normals get: what their format implies, flat normals, or smooth"
                + " ones with hard edges above 40 degrees"));
  }

  @Override
  public void compile(Job job) throws IOException {
    Signature signature = Signature.of(job.source());
    try (Scene scene = new Scene(job)) {
      switch (signature.startsWith("glTF") ? "glb" : signature.extension()) {
        case "obj" -> ObjReader.read(scene);
        default -> GltfReader.read(scene);
      }
      scene.write();
    }
  }
}
