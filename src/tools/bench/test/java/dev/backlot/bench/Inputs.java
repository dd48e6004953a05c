package dev.backlot.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** The files that benchmarks work on. */
final class Inputs implements AutoCloseable {
  private final Path folder = Path.of("target", "bench").toAbsolutePath();
  private final Path scratch;

  Inputs() throws IOException {
    Files.createDirectories(folder);
    // Not in the checkout, which Backlot would index as the project around these files.
    scratch = Files.createTempDirectory("backlot-bench");
  }

  /** Returns a new, empty folder, which is deleted after the benchmark. */
  Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "");
  }

  /** Returns the built launcher. */
  Path launcher() {
    return folder.resolveSibling("backlot").resolve("bin").resolve("backlot");
  }

  /** Returns a path below {@code BACKLOT_SHARED}, by default {@code ../shared}, if it exists. */
  Optional<Path> shared(String path) {
    Path root = Path.of(System.getenv().getOrDefault("BACKLOT_SHARED", "../shared"));
    return Optional.of(root.resolve(path).toAbsolutePath().normalize()).filter(Files::exists);
  }

  /** Returns the folder of large models and the large PNG, which is written once and kept. */
  Optional<Path> workloads() throws IOException, InterruptedException {
    Path workloads = folder.resolve("workloads");
    Optional<Path> script = shared("bench/workloads.py");
    if (!Files.exists(workloads) && script.isPresent()) {
      Path draft = Files.createTempDirectory(folder, "draft");
      Process python =
          new ProcessBuilder("python3", script.get().toString(), draft.toString())
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      if (python.waitFor() != 0) {
        throw new IOException(script.get() + " failed.");
      }
      Files.move(draft, workloads);
    }
    return Optional.of(workloads).filter(Files::exists);
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> paths = Files.walk(scratch)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
