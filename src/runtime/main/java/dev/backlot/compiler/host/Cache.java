package dev.backlot.compiler.host;

import dev.backlot.base.RecordCodec;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.internal.cache.CacheFolder;
import dev.backlot.compiler.internal.cache.Cards;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The disposable folder of compiled files, and of whatever else can be made again. When it is full,
 * the least recently used entries are deleted. Safe for any thread, and for several processes.
 */
public final class Cache {
  /** The size limit in bytes, until another is set. */
  public static final long DEFAULT_LIMIT = 8_000_000_000L;

  private static final String TRAFFIC = "shared/traffic";

  private final CacheFolder store;
  private final Cards cards;

  Cache(CacheFolder store, Cards cards) {
    this.store = store;
    this.cards = cards;
  }

  /** How many things were found in the shared cache, were not, and were added to it. */
  public record Traffic(long hits, long misses, long uploads) {}

  /**
   * Something small that was made from a source.
   *
   * @param inputs all that it depends on, the source first
   */
  @SuppressWarnings("ArrayRecordComponent") // It is only handed over, never compared.
  public record Card(List<Input> inputs, byte[] contents) {
    public Card {
      inputs = List.copyOf(inputs);
    }
  }

  /** Returns whether a {@linkplain ResourceCompiler#setSharedCache shared cache} is named. */
  public boolean isShared() {
    return cards.shared().isNamed();
  }

  /** Returns a card of this machine's. The caller asks whether its inputs are still fresh. */
  public Optional<Card> kept(String kind, Path source) {
    return cards.kept(kind, source);
  }

  public void keep(String kind, Path source, Card card) {
    cards.keep(kind, source, card);
  }

  /** Adds a card to the shared cache, if there is one, on another thread. */
  public void share(String kind, Path source, Card card) {
    cards.share(kind, source, card);
  }

  /** Returns the card that anyone has shared for files with these contents. Blocks. */
  public Optional<Card> fetch(String kind, Path source) {
    return cards.fetch(kind, source);
  }

  /** Returns this compiler's use of the shared cache so far. */
  public Traffic traffic() {
    return cards.shared().traffic();
  }

  /** Returns that of all compilers that have been closed since this cache was last emptied. */
  public Traffic earlierTraffic() {
    return read(TRAFFIC)
        .flatMap(bytes -> RecordCodec.decode(Traffic.class, bytes))
        .orElse(new Traffic(0, 0, 0));
  }

  void close() {
    Traffic own = traffic();
    if (own.hits + own.misses + own.uploads > 0) {
      Traffic earlier = earlierTraffic();
      write(
          TRAFFIC,
          RecordCodec.encode(
              Traffic.class,
              new Traffic(
                  earlier.hits + own.hits,
                  earlier.misses + own.misses,
                  earlier.uploads + own.uploads)));
    }
    store.close();
  }

  /**
   * How full the cache is.
   *
   * @param entries compiled sources
   */
  public record Usage(long bytes, long entries) {}

  /**
   * Returns the folder that belongs wholly to the cache: one inside the configured place, or a
   * temporary one after that could not be written. It may not exist yet.
   */
  public Path folder() {
    return store.folder();
  }

  /**
   * Returns what {@link #write} stored, if it is still there, and marks it as used. A loss of power
   * may have damaged it.
   */
  public Optional<byte[]> read(String name) {
    return store.read(name);
  }

  /**
   * Stores something that can be made again, whole or not at all. A failure becomes a notice.
   *
   * @param name a relative path below a subfolder of the caller's own: {@code thumbnails/ab/cd.png}
   */
  public void write(String name, byte[] contents) {
    store.write(name, contents);
  }

  /** Measures the cache, which takes a look at every file in it. */
  public Usage usage() {
    return store.usage();
  }

  /** Returns about how many bytes the cache holds, at the cost of reading one tiny file. */
  public long estimate() {
    return store.estimate();
  }

  /** Returns the size limit in bytes, at the cost of reading one tiny file. */
  public long limit() {
    return store.limit();
  }

  /**
   * Sets the size limit, which stays with the cache for every program that uses it. What is over it
   * goes shortly, on another thread.
   */
  public void setLimit(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("A size cannot be negative: " + bytes);
    }
    store.setLimit(bytes);
  }

  /**
   * Empties the cache, which keeps its limit. A compile that is under way still ends well.
   *
   * @return false if something could not be deleted
   */
  public boolean clear() {
    return store.clear();
  }

  /** Deletes old drafts, and the least recently used entries if it is over its limit, now. */
  public void trim() {
    store.trim();
  }
}
