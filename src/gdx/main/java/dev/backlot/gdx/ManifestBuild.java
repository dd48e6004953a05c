package dev.backlot.gdx;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.badlogic.gdx.Gdx;
import dev.backlot.base.Digest;
import dev.backlot.base.Threads;
import dev.backlot.compiler.UserFolders;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps a manifest compiled in a folder of the cache while a game runs, so that the game sees the
 * very names and files that it will ship.
 */
final class ManifestBuild implements Closeable {
  final Path folder;
  private final Process process;

  /** Returns once all that had changed is compiled. */
  ManifestBuild(Path manifest, Path installation) throws IOException {
    Path lib = installation.toAbsolutePath().resolve("lib");
    folder =
        UserFolders.cache()
            .resolve("games")
            .resolve(Digest.of(List.of(manifest.toAbsolutePath().normalize().toString())));
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + lib.resolve("common.options"),
                "-Dbacklot.lib=" + lib,
                "-Dbacklot.parent=" + ProcessHandle.current().pid(),
                "-cp",
                lib + File.separator + "*",
                "dev.backlot.Main",
                "compile",
                "--watch",
                "--prune",
                "--out",
                folder.toString(),
                "--",
                manifest.toString())
            .redirectErrorStream(true)
            .start();
    BufferedReader said = process.inputReader(UTF_8);
    List<String> lines = new ArrayList<>();
    for (String line = said.readLine();
        line == null || !line.startsWith("Watching");
        line = said.readLine()) {
      if (line == null) {
        throw new IOException(String.join("\n", lines));
      }
      lines.add(line);
    }
    Threads.named("backlot-build")
        .newThread(
            () ->
                Stream.concat(lines.stream(), said.lines())
                    .forEach(line -> Gdx.app.log("Backlot", line)))
        .start();
  }

  @Override
  public void close() {
    process.toHandle().destroy();
  }
}
