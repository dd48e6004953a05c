package dev.backlot.catalog.problems;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.base.OperatingSystem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Knows the files by which a game engine may use a texture that no model names. */
final class EngineFiles {
  private static final Set<String> EXTENSIONS =
      Set.of(
          "godot",
          "tscn",
          "tres",
          "scn",
          "res",
          "import",
          "meta",
          "mat",
          "prefab",
          "unity",
          "uproject",
          "uasset",
          "g3db",
          "g3dj",
          "atlas",
          "fnt",
          "tmx",
          "tsx",
          "j3m",
          "j3o");
  private static final Set<String> BUILD_FILES =
      Set.of("build.gradle", "build.gradle.kts", "pom.xml");

  private EngineFiles() {}

  static boolean mayBeOne(Path file) {
    return EXTENSIONS.contains(Disk.extension(file)) || BUILD_FILES.contains(Disk.name(file));
  }

  static boolean isOne(Path file) {
    try (InputStream in = Location.open(file)) {
      return !BUILD_FILES.contains(Disk.name(file))
          || new String(in.readNBytes(1 << 20), ISO_8859_1).contains("gdx");
    } catch (IOException e) {
      return true;
    }
  }

  /** Returns the folder of the engine's project that a folder is in, short of the home folder. */
  static Optional<Path> projectAround(Path folder) {
    return Stream.iterate(
            folder, at -> at != null && !OperatingSystem.home().startsWith(at), Path::getParent)
        .filter(
            at ->
                Location.exists(at.resolve("project.godot"))
                    || Location.exists(at.resolve("ProjectSettings"))
                    || BUILD_FILES.stream()
                        .map(at::resolve)
                        .anyMatch(file -> Location.isFile(file) && isOne(file)))
        .findFirst();
  }
}
