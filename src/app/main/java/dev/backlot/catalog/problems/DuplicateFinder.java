package dev.backlot.catalog.problems;

import dev.backlot.base.FileDigests;
import dev.backlot.base.FileStamp;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.compiler.Cache;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

  public void digest(CatalogEntry entry) {
    int revision = entry.revision();
    Path file = entry.path();
    digests.of(file, FileStamp.of(file)).ifPresent(digest -> entry.setDigest(digest, revision));
  }
}
