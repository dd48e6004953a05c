package dev.backlot.catalog.problems;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.base.FileDigests;
import dev.backlot.base.FileStamp;
import dev.backlot.base.Location;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.ContentDigest;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.compiler.host.Cache;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Hashes the files that may be duplicates: those that are as long as another. */
public final class DuplicateFinder {
  private final FileDigests digests;

  public DuplicateFinder(Cache cache) {
    digests = new FileDigests(cache::read, cache::write);
  }

  public static List<CatalogEntry> wanting(List<CatalogEntry> entries) {
    Map<Long, Integer> lengths = new HashMap<>();
    entries.forEach(entry -> lengths.merge(entry.file().bytes(), 1, Integer::sum));
    return entries.stream()
        .filter(entry -> entry.digest() == null && entry.file().bytes() > 0)
        .filter(entry -> lengths.getOrDefault(entry.file().bytes(), 0) > 1)
        .toList();
  }

  /**
   * Call once its facts are known. A model that cannot be read may name other files than its twin
   * does.
   */
  public void digest(CatalogEntry entry) {
    int revision = entry.revision();
    Path file = entry.path();
    Facts facts = entry.facts().orElse(null);
    List<String> parts = new ArrayList<>(List.of(digest(file)));
    if (facts != null) {
      facts.references().stream()
          .filter(
              reference ->
                  !EngineProject.isSidecar(Objects.requireNonNullElse(reference.found(), file)))
          .forEach(
              reference ->
                  parts.add(
                      Optional.ofNullable(reference.found()).map(this::digest).orElse("missing")));
    }
    Path real = Location.real(file);
    boolean unknown = entry.kind() == AssetKind.MODEL && !(facts instanceof Facts.OfModel);
    entry.setDigest(
        unknown
            ? ContentDigest.unique(file)
            : new ContentDigest(
                Digest.of(parts),
                Location.isPacked(file) ? real : Disk.identity(file),
                !real.equals(file)),
        revision);
  }

  /** Under its own path, a file that cannot be hashed is nobody's twin. */
  private String digest(Path file) {
    return digests.of(file, FileStamp.of(file)).orElse(file.toString());
  }
}
