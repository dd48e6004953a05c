package dev.backlot.catalog.references;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.catalog.references.ProjectIndex.Known;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the textures that an engine may use, also in ways that name no file outright. */
final class EngineUse {
  private static final Set<String> LOADED_BY_NAME =
      Set.of("resources", "streamingassets", "editor default resources", "gizmos", "plugins");

  private final ProjectIndex index;
  private final Map<String, Known> files;

  /** Takes the index's files, by their paths. */
  EngineUse(ProjectIndex index, Map<String, Known> files) {
    this.index = index;
    this.files = files;
  }

  Set<Path> among(Collection<Path> textures) {
    Set<String> starts = new HashSet<>();
    Set<String> inUnity = new HashSet<>();
    for (Known file : files.values()) {
      // Unity's scripts reach files only by whole paths, and their other texts are tags and the
      // like.
      (Disk.extension(file.path).equals("cs") && files.containsKey(file.path + ".meta")
              ? inUnity
              : starts)
          .addAll(file.named.starts);
    }
    inUnity.stream().filter(start -> start.matches("assets/.+")).forEach(starts::add);
    starts.removeAll(Set.of("assets", "assets/"));
    Set<Path> used =
        textures.stream()
            .filter(
                texture ->
                    index.mayBeNamed(texture)
                        || isLoadedByName(texture)
                        || isExtracted(texture)
                        || beginsWithOneOf(starts, texture))
            .collect(Collectors.toCollection(HashSet::new));
    Map<String, Path> byGuid = new HashMap<>();
    textures.stream()
        .filter(texture -> !used.contains(texture))
        .forEach(
            texture ->
                index
                    .idsOf(texture)
                    .filter(id -> id.startsWith("guid:"))
                    .forEach(id -> byGuid.put(id, texture)));
    files.values().stream()
        .filter(file -> file.named.binary && !byGuid.isEmpty())
        .forEach(
            file ->
                byGuid.forEach(
                    (id, texture) -> {
                      if (holds(file, id, byGuid.keySet())) {
                        used.add(texture);
                      }
                    }));
    return used;
  }

  private static boolean holds(Known binary, String guid, Set<String> wanted) {
    if (!binary.searched.containsKey(guid)) {
      try {
        Set<String> found = Named.guidsIn(binary.path, wanted);
        binary.searched = wanted.stream().collect(Collectors.toMap(id -> id, found::contains));
      } catch (IOException e) {
        return true;
      }
    }
    return binary.searched.getOrDefault(guid, true);
  }

  /**
   * Unity can load all that is in some folders, in a bundle, or in a folder that an atlas or
   * Addressables names.
   */
  private boolean isLoadedByName(Path texture) {
    Path project =
        Optional.ofNullable(files.get(texture.toString()))
            .map(known -> known.project)
            .orElse(index.area());
    return files.containsKey(texture + ".meta")
        && Stream.iterate(
                texture,
                at -> at != null && at.startsWith(project) && !at.equals(project),
                Path::getParent)
            .anyMatch(
                at -> {
                  Named meta =
                      Optional.ofNullable(files.get(at + ".meta"))
                          .map(known -> known.named)
                          .orElse(Named.NOTHING);
                  return LOADED_BY_NAME.contains(ProjectIndex.nameOf(at))
                      || meta.bundled
                      || index.isNamed(meta.id);
                });
  }

  /** Godot writes a model's embedded images beside it, as MODEL_IMAGE, and then uses those. */
  private boolean isExtracted(Path texture) {
    String name = Disk.name(texture);
    return IntStream.range(1, name.length())
        .filter(at -> name.charAt(at) == '_')
        .anyMatch(
            at ->
                Stream.of("glb", "gltf", "fbx", "blend")
                    .anyMatch(
                        ending ->
                            files.containsKey(
                                texture.resolveSibling(name.substring(0, at))
                                    + "."
                                    + ending
                                    + ".import")));
  }

  /** A script may put a path together, from a folder or the start of a name. */
  private boolean beginsWithOneOf(Set<String> starts, Path texture) {
    String path = "/" + CaseFold.of(Disk.portable(index.area(), texture));
    for (int from = 0; from >= 0 && !starts.isEmpty(); from = path.indexOf('/', from + 1)) {
      for (int to = from + 2; to <= path.length(); to++) {
        boolean atBreak =
            to == path.length()
                || !Character.isLetter(path.charAt(to))
                || !Character.isLetter(path.charAt(to - 1));
        if (atBreak && starts.contains(path.substring(from + 1, to))) {
          return true;
        }
      }
    }
    return false;
  }
}
