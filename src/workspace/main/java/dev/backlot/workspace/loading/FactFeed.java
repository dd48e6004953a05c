package dev.backlot.workspace.loading;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Passes to the catalog what loads find out, so that what is on screen has its facts ahead of the
 * indexer. Reads the disk, and so is not for the main thread.
 */
public record FactFeed(FactCache cache, Consumer<CatalogEntry> onLearnt) {

  public Optional<Facts> recall(CatalogEntry entry, int revision) {
    Optional<Facts> known = entry.facts().or(() -> cache.remembered(entry.path()));
    known.ifPresent(facts -> learn(entry, revision, facts));
    return known;
  }

  public void record(CatalogEntry entry, int revision, ReadResult readResult) {
    if (readResult.refusal().isPresent()) {
      learn(entry, revision, cache.record(entry.path(), readResult.refusal().get()));
    } else if (readResult.error().isPresent()) {
      learn(
          entry, revision, new Facts.Failed("", readResult.error().get().getMessage(), List.of()));
    } else {
      readResult
          .compiled()
          .filter(
              compiled ->
                  entry
                      .facts()
                      .filter(known -> known.fingerprint().equals(compiled.fingerprint()))
                      .isEmpty())
          .ifPresent(
              compiled ->
                  learn(entry, revision, cache.record(entry.path(), entry.kind(), compiled)));
    }
  }

  private void learn(CatalogEntry entry, int revision, Facts facts) {
    if (!entry.facts().equals(Optional.of(facts))) {
      entry.learn(facts, revision);
      onLearnt.accept(entry);
    }
  }
}
