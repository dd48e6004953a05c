package dev.backlot.catalog.problems;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.references.EngineFiles;
import dev.backlot.catalog.references.ProjectIndex;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.compiler.resolve.Reach;
import dev.backlot.compiler.resolve.Resolver;
import dev.backlot.review.maps.MapSets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The textures that are safe to delete: every model that could reach one has been read, and none
 * names it. Those are the models in the given folder and its zips, in the project around it, and
 * beside a usual texture folder.
 *
 * @param doubts a line for each folder in which something that might use a texture could not be
 *     read
 */
public record UnusedTextures(Set<CatalogEntry> entries, List<Problem> doubts) {
  public static final UnusedTextures NONE = new UnusedTextures(Set.of(), List.of());

  /**
   * Judges the textures among assets whose facts are known. It scans folders and compiles, so it
   * takes a while.
   *
   * @param indexes those {@linkplain #indexAround around} the folders that the assets were found in
   */
  public static UnusedTextures among(
      List<CatalogEntry> assets, Collection<ProjectIndex> indexes, FactCache facts) {
    List<CatalogEntry> candidates = new ArrayList<>(unnamed(assets));
    List<Problem> doubts = new ArrayList<>();
    Map<Path, Facts> known = new HashMap<>();
    assets.forEach(entry -> entry.facts().ifPresent(read -> known.put(entry.path(), read)));
    Map<CatalogEntry, Path> real = new HashMap<>();
    candidates.forEach(entry -> real.put(entry, Location.real(entry.path())));
    // Any model on the disk can reach what is in a search folder.
    for (Path folder : facts.compiler().searchFolders()) {
      Path searched = Location.real(folder);
      if (candidates.removeIf(
          entry -> Objects.requireNonNull(real.get(entry)).startsWith(searched))) {
        doubts.add(doubt(folder, "It is a search folder, which any model may use."));
      }
    }
    // A set of maps is a material by itself, but for an engine, which has material files.
    Set<Path> sets =
        MapSets.among(
                assets.stream()
                    .filter(entry -> entry.kind() == AssetKind.TEXTURE)
                    .map(CatalogEntry::path))
            .keySet();
    if (!candidates.isEmpty()) {
      indexes.forEach(ProjectIndex::refresh);
    }
    candidates.removeIf(
        entry ->
            sets.contains(entry.path())
                && indexes.stream().noneMatch(index -> index.isInAProject(entry.path())));
    for (ProjectIndex index : indexes) {
      Set<Path> inUse =
          index.usedAmong(
              candidates.stream()
                  .flatMap(entry -> Stream.of(entry.path(), real.get(entry)))
                  .filter(path -> path.startsWith(index.area()))
                  .distinct()
                  .toList());
      candidates.removeIf(entry -> inUse.contains(entry.path()) || inUse.contains(real.get(entry)));
      if (!candidates.isEmpty()) {
        TextureUsers users = new TextureUsers(index, known, facts);
        candidates.removeIf(entry -> users.use(Objects.requireNonNull(real.get(entry))));
        users
            .unread()
            .forEach(
                (folder, reason) -> {
                  if (candidates.removeIf(
                      entry ->
                          entry.path().startsWith(folder)
                              || Objects.requireNonNull(real.get(entry)).startsWith(folder))) {
                    doubts.add(doubt(folder, reason));
                  }
                });
      }
    }
    return new UnusedTextures(Set.copyOf(candidates), doubts);
  }

  /** Returns these, less some that are in use in another way. */
  public UnusedTextures without(Predicate<Path> used) {
    return new UnusedTextures(
        entries.stream().filter(entry -> !used.test(entry.path())).collect(Collectors.toSet()),
        doubts);
  }

  private static Problem doubt(Path folder, String reason) {
    return new Problem(Problem.Kind.UNSURE, folder, "No texture here is called unused. " + reason);
  }

  /** No model would name an environment. */
  private static List<CatalogEntry> unnamed(List<CatalogEntry> assets) {
    Set<Path> named = new HashSet<>();
    assets.forEach(entry -> entry.facts().ifPresent(facts -> named.addAll(facts.files())));
    return assets.stream()
        .filter(
            entry ->
                entry.facts().orElse(null) instanceof Facts.OfTexture facts
                    && !Findings.isLight(entry, facts)
                    && !named.contains(entry.path()))
        .toList();
  }

  /** Returns an index of every file that could reach a root's textures. It has read nothing yet. */
  public static ProjectIndex indexAround(Path root, HostCompiler compiler) {
    return new ProjectIndex(areaAround(root), file -> AssetKind.of(file, compiler));
  }

  private static Path areaAround(Path root) {
    return EngineFiles.projectAround(root)
        .filter(project -> !project.equals(root) || Reach.projectAround(root).isEmpty())
        .or(() -> Reach.projectAround(root).filter(project -> !project.equals(Location.real(root))))
        .or(
            () ->
                Stream.iterate(root, at -> at != null && at.getFileName() != null, Path::getParent)
                    .limit(2)
                    .filter(
                        at ->
                            Resolver.isUsualFolder(Path.of(Disk.name(at)))
                                || Disk.extension(at).equals("fbm"))
                    .findFirst()
                    .map(Disk::parent))
        .orElse(root);
  }
}
