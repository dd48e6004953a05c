package dev.backlot.pack;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** A JDK for the target, from which a zip takes its own Java. None of its programs is run. */
record Jdk(Path home) {
  private static final Path MODULES = Path.of("src/tools/dist/desktop/modules");

  /** Takes the JDK's own folder, or the bundle that holds it on macOS. */
  static Jdk at(Path folder, TargetSystem target) throws IOException {
    Path home =
        Files.isDirectory(folder.resolve("Contents/Home"))
            ? folder.resolve("Contents/Home")
            : folder;
    if (!Files.isDirectory(home.resolve("jmods"))
        || !target.runs(Files.readString(home.resolve("release")))) {
      throw new IOException(
          folder + " is not a JDK for " + target.id() + ", with its jmods folder.");
    }
    return new Jdk(home);
  }

  void link(Path runtime) throws IOException {
    String modules = String.join(",", Files.readAllLines(MODULES));
    String extra =
        Files.exists(home.resolve("jmods/jdk.crypto.mscapi.jmod")) ? ",jdk.crypto.mscapi" : "";
    int status =
        ToolProvider.findFirst("jlink")
            .orElseThrow()
            .run(
                System.out,
                System.err,
                "--module-path",
                home.resolve("jmods").toString(),
                "--add-modules",
                modules + extra,
                "--no-header-files",
                "--no-man-pages",
                "--output",
                runtime.toString());
    if (status != 0) {
      throw new IOException(
          "The JDK for the target must have this Java's version, "
              + Runtime.version().feature()
              + ".");
    }
  }

  /** Copies the program with which jpackage starts an application that has no console. */
  void copyWindowsLauncher(Path exe) throws IOException {
    try (FileSystem jmod = FileSystems.newFileSystem(home.resolve("jmods/jdk.jpackage.jmod"))) {
      Files.copy(
          jmod.getPath("classes/jdk/jpackage/internal/resources/jpackageapplauncherw.exe"), exe);
    }
  }
}
