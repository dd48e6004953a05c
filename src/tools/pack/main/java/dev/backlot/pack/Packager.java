package dev.backlot.pack;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds Backlot for one system in {@code target/SYSTEM}, and zips it. Run from the project's root.
 */
public final class Packager {
  private static final Path DESKTOP = Path.of("src/tools/dist/desktop");

  private final TargetSystem target;
  private final @Nullable Jdk jdk;
  private final Path built;

  private Packager(TargetSystem target, @Nullable Jdk jdk) {
    this.target = target;
    this.jdk = jdk;
    built = Path.of("target", target.id()).toAbsolutePath();
  }

  public static void main(String[] args) throws InterruptedException {
    Optional<TargetSystem> target =
        Stream.of(TargetSystem.values())
            .filter(each -> args.length > 0 && each.id().equals(args[0]))
            .findFirst();
    if (target.isEmpty() || args.length > 2) {
      System.err.println("Usage: scripts/package windows-x64|macos-arm64|macos-x64 [JDK]");
      System.exit(2);
    }
    try {
      Jdk jdk = args.length == 2 ? Jdk.at(Path.of(args[1]), target.orElseThrow()) : null;
      System.out.println(new Packager(target.orElseThrow(), jdk).zip());
    } catch (IOException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private Path zip() throws IOException, InterruptedException {
    build();
    Path application = built.resolve("backlot");
    String version =
        Folders.files(application.resolve("lib")).stream()
            .map(jar -> String.valueOf(jar.getFileName()))
            .filter(name -> name.startsWith("backlot-app-"))
            .findFirst()
            .orElseThrow()
            .replaceAll("^backlot-app-|\\.jar$", "");
    Path stage = built.resolve("zip");
    Folders.delete(stage);
    Path home =
        stage.resolve(
            target == TargetSystem.WINDOWS_X64
                ? "backlot-" + version
                : "Backlot.app/Contents/Resources");
    Folders.copy(application, home);
    dropWhatOtherSystemsNeed(home);
    if (jdk != null) {
      jdk.link(home.resolve("runtime"));
    }
    if (target == TargetSystem.WINDOWS_X64) {
      finishForWindows(home);
    } else {
      finishForMac(stage.resolve("Backlot.app/Contents"), version);
    }
    Path zip = Path.of("target", "backlot-" + version + "-" + target.id() + ".zip");
    Folders.zip(stage, zip);
    return zip;
  }

  private void build() throws IOException, InterruptedException {
    Process maven =
        new ProcessBuilder(
                File.separatorChar == '\\' ? "mvn.cmd" : "mvn",
                "-B",
                "-q",
                "-Dmaven.test.skip=true",
                "-Darchive.skip=true",
                "-Dtune.skip=true",
                "-Dbuilt=" + built,
                "-Dlwjgl.natives=" + target.lwjgl,
                "-Djavafx.platform=" + target.javafx,
                "--projects",
                "src/tools/dist",
                "--also-make",
                "package")
            .redirectErrorStream(true)
            .start();
    maven.getInputStream().transferTo(System.err);
    if (maven.waitFor() != 0) {
      throw new IOException("The build failed.");
    }
  }

  private void dropWhatOtherSystemsNeed(Path home) throws IOException {
    String unwanted =
        target == TargetSystem.WINDOWS_X64
            ? "backlot|backlot-t.*|java\\.sh|directory-watcher-.*\\.jar"
            : "backlot-t.*|.*\\.bat|jna-platform-.*\\.jar";
    for (Path file :
        Stream.concat(
                Folders.files(home.resolve("bin")).stream(),
                Folders.files(home.resolve("lib")).stream())
            .toList()) {
      String name = String.valueOf(file.getFileName());
      if (name.matches(unwanted)) {
        Files.delete(file);
      } else if (name.matches("(sqlite-jdbc|jna)-.*\\.jar")) {
        try (FileSystem jar = FileSystems.newFileSystem(file)) {
          for (Path entry : Folders.files(jar.getPath("/"))) {
            if (target.isForeign(entry.toString().substring(1))) {
              Files.delete(entry);
            }
          }
        }
      }
    }
  }

  private void finishForWindows(Path home) throws IOException {
    if (jdk == null) {
      Files.copy(DESKTOP.resolve("windows/Backlot.cmd"), home.resolve("Backlot.cmd"));
      return;
    }
    jdk.copyWindowsLauncher(home.resolve("Backlot.exe"));
    // Some JDKs leave Microsoft's C++ runtime to the system, which may lack it. JavaFX brings it.
    for (Path library : Folders.files(home.resolve("lib/native"))) {
      Path place = home.resolve("runtime/bin").resolve(library.getFileName());
      if (String.valueOf(library.getFileName()).matches("(vcruntime|msvcp).*")
          && Files.notExists(place)) {
        Files.copy(library, place);
      }
    }
    List<String> lines =
        new ArrayList<>(List.of("[Application]", "app.mainclass=dev.backlot.Main"));
    for (Path jar : Folders.files(home.resolve("lib"))) {
      if (home.resolve("lib").equals(jar.getParent()) && jar.toString().endsWith(".jar")) {
        lines.add("app.classpath=$ROOTDIR\\lib\\" + jar.getFileName());
      }
    }
    lines.add("[JavaOptions]");
    List<String> options = new ArrayList<>(Files.readAllLines(home.resolve("lib/common.options")));
    options.addAll(Files.readAllLines(home.resolve("lib/window.options")));
    options.addAll(
        List.of(
            "--module-path=$ROOTDIR\\lib\\javafx",
            "--add-modules=javafx.controls",
            "-Dbacklot.lib=$ROOTDIR\\lib",
            "-Dorg.lwjgl.librarypath=$ROOTDIR\\lib\\native",
            "-Djava.library.path=$ROOTDIR\\lib\\native"));
    options.stream()
        .filter(option -> !option.startsWith("#"))
        .forEach(option -> lines.add("java-options=" + option));
    Files.writeString(
        Files.createDirectory(home.resolve("app")).resolve("Backlot.cfg"),
        String.join("\r\n", lines) + "\r\n");
  }

  private void finishForMac(Path contents, String version) throws IOException {
    Files.writeString(
        contents.resolve("Info.plist"),
        Files.readString(DESKTOP.resolve("macos/Info.plist"))
            .replace("VERSION", version)
            .replace("ARCHITECTURE", target == TargetSystem.MACOS_ARM64 ? "arm64" : "x86_64"));
    Files.copy(
        DESKTOP.resolve("macos/Backlot"),
        Files.createDirectory(contents.resolve("MacOS")).resolve("Backlot"));
    Files.copy(
        contents.resolve("Resources/icons/backlot.icns"),
        contents.resolve("Resources/backlot.icns"));
  }
}
