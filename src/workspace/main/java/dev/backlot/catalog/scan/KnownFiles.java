package dev.backlot.catalog.scan;

import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.CacheSection;
import dev.backlot.compiler.host.Cache;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A library root's files as its last scan found them, to browse while the next one runs. */
public final class KnownFiles {
  private final CacheSection<Listed> section;
  private final Path root;

  private record Listed(List<File> files) {}

  private record File(String path, AssetKind kind, long bytes, long modified) {}

  public KnownFiles(Cache cache, Path root) {
    this.section = new CacheSection<>(cache, "listings", Listed.class);
    this.root = root;
  }

  public Stream<AssetFile> read() {
    return section.read(root.toString()).stream()
        .flatMap(listed -> listed.files().stream())
        .map(
            file ->
                new AssetFile(
                    root.resolve(file.path()), file.kind(), file.bytes(), file.modified()));
  }

  public void write(List<CatalogEntry> entries) {
    section.write(
        root.toString(),
        new Listed(
            entries.stream()
                .map(
                    entry ->
                        new File(
                            entry.relativePath(),
                            entry.kind(),
                            entry.file().bytes(),
                            entry.file().modified()))
                .toList()));
  }
}
