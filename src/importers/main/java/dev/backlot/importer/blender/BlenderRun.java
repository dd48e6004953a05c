package dev.backlot.importer.blender;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Job;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One Blender process. It asks where each file is, so that the job knows what the result depends
 * on.
 */
public final class BlenderRun {
  private static final String MARK = "BACKLOT ";
  private static final int NOISE_KEPT = 8 << 10;

  private final Job job;
  private final Gson json = new Gson();
  private final StringBuilder noise = new StringBuilder();

  public BlenderRun(Job job) {
    this.job = job;
  }

  /** Returns a glTF file in the job's scratch folder. */
  public Path export(Path blender) throws IOException {
    Path folder = job.scratch();
    Path script = folder.resolve("export.py");
    Path result = folder.resolve("scene.gltf");
    for (String name : List.of("export.py", "simplify.py")) {
      try (InputStream in = BlenderRun.class.getResourceAsStream(name)) {
        Files.copy(Objects.requireNonNull(in), folder.resolve(name));
      }
    }
    job.progress("Starting Blender", 0);
    ProcessBuilder command =
        new ProcessBuilder(
                blender.toString(),
                "--background",
                "--factory-startup",
                "--disable-autoexec",
                "-noaudio",
                "--python-exit-code",
                "1",
                "--python",
                script.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true);
    Map<String, String> environment = command.environment();
    List.of("TMPDIR", "TMP", "TEMP").forEach(name -> environment.put(name, folder.toString()));
    environment.keySet().removeIf(name -> name.startsWith("PYTHON") || name.equals("VIRTUAL_ENV"));
    // A Blender that uses the system's Python takes the first one on the path for its own.
    environment.merge(
        "PATH",
        String.valueOf(blender.getParent()),
        (rest, own) -> own + File.pathSeparator + rest);
    Process process = command.start();
    try (BufferedReader in = process.inputReader(UTF_8);
        Writer out = process.outputWriter(UTF_8)) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.startsWith(MARK)) {
          String[] request = json.fromJson(line.substring(MARK.length()), String[].class);
          out.append(json.toJson(answer(request, result))).append('\n').flush();
        } else {
          noise.append(line).append('\n').delete(0, Math.max(0, noise.length() - NOISE_KEPT));
        }
      }
      if (process.onExit().join().exitValue() != 0 || !Files.exists(result)) {
        throw failure(Reason.FAILED, "Blender stopped before it had converted the file.");
      }
      return result;
    } finally {
      process.destroyForcibly().onExit().join();
    }
  }

  private List<String> answer(String[] request, Path result) throws CompileException {
    switch (request[0]) {
      case "task" -> {
        return List.of(job.source().toString(), result.toString());
      }
      case "library", "image" -> {
        Path from = Path.of(request[2]);
        Optional<Path> found = job.find(request[1], from);
        if (found.isPresent() && request[0].equals("image")) {
          job.link(request[1], from, Map.of());
        }
        return found.map(Path::toString).stream().toList();
      }
      case "progress" -> job.progress(request[1], Double.parseDouble(request[2]));
      case "warn" -> job.warn(request[1]);
      case "unsupported" -> throw failure(Reason.UNSUPPORTED, request[1]);
      default -> throw failure(Reason.DAMAGED, request[1]);
    }
    return List.of();
  }

  private CompileException failure(Reason reason, String message) {
    return new CompileException(reason, message, List.of(), List.of(), noise.toString());
  }
}
