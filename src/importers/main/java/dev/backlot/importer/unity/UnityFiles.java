package dev.backlot.importer.unity;

import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Follows GUIDs to files. A GUID that no file has is reported as a missing reference. */
final class UnityFiles {
  /** Those of Unity's built-in resources. */
  private static final Pattern BUILT_IN = Pattern.compile("0{16}[def]0{15}");

  private final SceneBuilder scene;
  private final Map<String, Optional<Path>> metas = new HashMap<>();

  UnityFiles(SceneBuilder scene) {
    this.scene = scene;
  }

  static boolean isBuiltIn(Tree reference) {
    return BUILT_IN.matcher(reference.text("guid")).matches();
  }

  /**
   * Returns the .meta of the file that a reference names. Takes what it is, for the user who finds
   * it missing.
   */
  Optional<Path> metaOf(Tree reference, String what) {
    return metas.computeIfAbsent(
        reference.text("guid"),
        guid ->
            guid.matches("\\p{XDigit}{32}")
                ? scene.job().find(written(reference, what), scene.job().source())
                : Optional.empty());
  }

  static String written(Tree reference, String what) {
    return "guid:" + reference.text("guid") + ", " + what.replaceAll("[/\\\\\\p{Cc}]", " ");
  }

  Optional<Path> fileOf(Tree reference, String what) {
    return metaOf(reference, what)
        .flatMap(
            meta -> scene.job().find("exact:" + Disk.name(EngineProject.described(meta)), meta));
  }

  /**
   * Returns the settings in a .meta, from below their importer's name; none if it cannot be read.
   */
  Tree settings(Path meta) throws IOException {
    try {
      // A large sprite sheet's list of sprites is of no interest.
      return UnityObject.parse(
              Tree.textOf(meta, scene.job().limits()).split("\\R  spriteSheet:", 2)[0])
          .members()
          .stream()
          .filter(member -> member.getKey().endsWith("Importer"))
          .map(Map.Entry::getValue)
          .findFirst()
          .orElse(Tree.NONE);
    } catch (CompileException e) {
      scene.warn(Disk.name(meta) + " is not read. " + e.getMessage());
      return Tree.NONE;
    }
  }
}
