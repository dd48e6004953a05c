package dev.backlot.catalog.references;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.base.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Tells an engine's files and projects by their names. */
public final class EngineFiles {
  private static final Set<String> MARKS =
      words("godot tscn tres scn res import meta mat prefab unity g3db g3dj atlas fnt tmx tsx j3m");
  private static final Set<String> UNREAD = words("uproject uasset j3o");
  private static final Set<String> BUILD_FILES = words("build.gradle build.gradle.kts pom.xml");
  private static final Set<String> CODE =
      words("cs gd java kt kts scala groovy lua js ts py shader hlsl cginc glsl gdshader");
  private static final Set<String> TABLES = words("json xml cfg properties atlas");
  private static final Set<String> UNITY_ASSETS =
      words(
          "asset mat prefab unity anim controller overridecontroller spriteatlas terrainlayer guiskin flare cubemap preset lighting");
  private static final Set<String> NAME_NOTHING =
      words(
          "wav ogg mp3 flac aif aiff m4a mp4 mov webm ogv ttf otf woff woff2 dll so dylib a lib exe pdb jar aar class apk pck pdf ico icns svg uid blend1 xcf kra");

  private EngineFiles() {}

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  /** Tells whether a file shows that an engine is at work. */
  static boolean isMark(Path file) {
    return MARKS.contains(Disk.extension(file)) || isGdxBuild(file);
  }

  /** Tells whether a file is of an engine that Backlot does not read. */
  static boolean isUnread(Path file) {
    return UNREAD.contains(Disk.extension(file));
  }

  /** Tells whether a file may put a name together from parts. */
  static boolean isScript(Path file) {
    return isCode(file) || TABLES.contains(Disk.extension(file));
  }

  /** Tells whether a file can name another only in quotes. */
  static boolean isCode(Path file) {
    return CODE.contains(Disk.extension(file));
  }

  static boolean isUnityAsset(Path file) {
    return UNITY_ASSETS.contains(Disk.extension(file));
  }

  static boolean namesNothing(Path file) {
    return NAME_NOTHING.contains(Disk.extension(file));
  }

  private static boolean isGdxBuild(Path file) {
    if (!BUILD_FILES.contains(Disk.name(file))) {
      return false;
    }
    try (InputStream in = Location.open(file)) {
      return new String(in.readNBytes(1 << 20), ISO_8859_1).contains("gdx");
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * Returns the folder of the project that a folder is in. A libGDX game's is the outermost that
   * builds it.
   */
  public static Optional<Path> projectAround(Path folder) {
    return EngineProject.godotRoot(folder)
        .or(
            () ->
                EngineProject.unityRoot(folder).filter(root -> !Disk.extension(root).equals("zip")))
        .or(
            () ->
                EngineProject.upFrom(folder)
                    .filter(
                        at ->
                            BUILD_FILES.stream().map(at::resolve).anyMatch(EngineFiles::isGdxBuild))
                    .reduce((inner, outer) -> outer));
  }
}
