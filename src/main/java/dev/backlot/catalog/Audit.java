package dev.backlot.catalog;

import dev.backlot.compiler.ResourceCompiler;
import java.nio.file.Path;
import java.util.List;

/** A survey of files and folders that is taken once, by the caller's own threads. */
public final class Audit {
  private final Catalog.Contents contents;
  private final FactCache facts;
  private final Digests digests;

  /** Takes the assets that a scan found, with absolute paths, and names them from a folder. */
  public Audit(Path base, List<AssetFile> files, ResourceCompiler compiler) {
    Inventory inventory = new Inventory(base);
    files.forEach(inventory::add);
    contents = inventory.contents(false);
    facts = new FactCache(compiler);
    digests = new Digests(compiler.cache());
  }

  public List<Entry> entries() {
    return contents.entries();
  }

  /** Reads one entry's facts. Several threads may do so at once. */
  public void read(Entry entry) {
    entry.learn(facts.read(entry.path(), entry.kind()), entry.revision());
  }

  /** Looks for duplicates, and puts together what has been read. */
  public Survey survey() {
    Digests.wanting(entries()).forEach(digests::digest);
    return new Survey(entries(), List.of(), true);
  }
}
