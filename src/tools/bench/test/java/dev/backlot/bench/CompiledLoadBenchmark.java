package dev.backlot.bench;

import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;

/**
 * From a compiled million-triangle file to buffers ready for upload, beside Assimp's import of its
 * source and beside a plain read. Every file is in the system's page cache.
 */
final class CompiledLoadBenchmark implements Benchmark {
  static final List<String> FORMATS = List.of("glb", "ply", "stl", "obj");

  private static final int READS = 21;
  private static final int IMPORTS = 3;

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path workloads = inputs.workloads().orElse(null);
    if (workloads == null) {
      report.skipped("Compiled files", "there are no workloads");
      return;
    }
    try (ResourceCompiler compiler =
        ResourceCompiler.builder()
            .cacheFolder(inputs.newFolder())
            .configFolder(inputs.newFolder())
            .build()) {
      for (String format : FORMATS) {
        Path source = workloads.resolve("torus." + format);
        Path compiled = compiler.compile(source, Map.of(), Progress.NONE).output();
        double assimp = Timing.median(IMPORTS, () -> importWithAssimp(source));
        double plain = Timing.median(READS, () -> readPlainly(compiled));
        double ours = Timing.median(READS, () -> load(compiled));
        String name = format.toUpperCase(Locale.ROOT);
        report.faster(name + ": compiled file to buffers", ours, "Assimp", assimp, "ms", 20);
        report.within(name + ": the same, beside a read", ours, "plain read", plain, "ms", 3);
      }
    }
  }

  private static double load(Path compiled) throws Exception {
    List<Model> loaded = new ArrayList<>();
    double millis = Timing.millis(() -> loaded.add(ModelFile.read(compiled)));
    loaded.get(0).storage().close();
    return millis;
  }

  /** Reads the same bytes into new off-heap memory, which any load has to do. */
  private static double readPlainly(Path file) throws Exception {
    try (Storage storage = new Storage()) {
      return Timing.millis(
          () -> {
            try (FileChannel in = FileChannel.open(file)) {
              ByteBuffer all = storage.allocate(Math.toIntExact(in.size()));
              while (all.hasRemaining()) {
                in.read(all);
              }
            }
          });
    }
  }

  static double importWithAssimp(Path source) throws Exception {
    int steps =
        Assimp.aiProcess_Triangulate
            | Assimp.aiProcess_JoinIdenticalVertices
            | Assimp.aiProcess_GenSmoothNormals
            | Assimp.aiProcess_ImproveCacheLocality;
    List<AIScene> scenes = new ArrayList<>();
    double millis = Timing.millis(() -> scenes.add(Assimp.aiImportFile(source.toString(), steps)));
    if (scenes.get(0) == null) {
      throw new IOException(Assimp.aiGetErrorString());
    }
    Assimp.aiReleaseImport(scenes.get(0));
    return millis;
  }
}
