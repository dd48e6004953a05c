package dev.backlot.catalog.facts;

import dev.backlot.base.Disk;
import dev.backlot.base.RecordCodec;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.host.Cache;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.compiler.resolve.InputStamps;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Values of one type that are made from sources. Each is valid while its inputs are unchanged, in
 * this machine's cache and in the shared one. Safe for any thread.
 */
public final class SourceCache<T> {
  private static final int MOST_BYTES = 32 << 20;

  private final HostCompiler compiler;
  private final Class<T> type;
  private final String name;

  /** Another name retires everything that was kept under this one. */
  public SourceCache(HostCompiler compiler, String name, Class<T> type) {
    this.compiler = compiler;
    this.type = type;
    this.name = name;
  }

  /** Looks on this machine alone. */
  public Optional<T> kept(Path source) {
    return compiler
        .cache()
        .kept(name, source)
        .filter(card -> isValid(card.inputs()))
        .flatMap(card -> CacheSection.inflate(card.contents(), MOST_BYTES))
        .flatMap(bytes -> RecordCodec.decode(type, bytes));
  }

  private boolean isValid(List<Input> inputs) {
    return compiler.mayUse(inputs) && compiler.isFresh(inputs);
  }

  /** Also asks the shared cache. */
  public Optional<T> find(Path source) {
    return kept(source)
        .or(() -> compiler.cache().fetch(name, source).flatMap(card -> adopt(source, card)));
  }

  public void put(Path source, List<Input> inputs, T value) {
    if (!compiler.mayUse(inputs)) {
      // It lacks what the preview shows.
      return;
    }
    keep(source, inputs, value);
    if (compiler.cache().isShared()) {
      byte[] portable = RecordCodec.encode(type, value, path -> portable(path, source, inputs));
      compiler.cache().share(name, source, new Cache.Card(inputs, CacheSection.deflate(portable)));
    }
  }

  private Optional<T> adopt(Path source, Cache.Card card) {
    Optional<T> value =
        CacheSection.inflate(card.contents(), MOST_BYTES)
            .flatMap(
                bytes ->
                    RecordCodec.decode(
                        type, bytes, path -> source.resolveSibling(path).normalize()));
    value.ifPresent(found -> keep(source, card.inputs(), found));
    return value;
  }

  private void keep(Path source, List<Input> inputs, T value) {
    compiler
        .cache()
        .keep(
            name,
            source,
            new Cache.Card(inputs, CacheSection.deflate(RecordCodec.encode(type, value))));
  }

  /** A path moves with the source, unless the source names it absolutely. */
  private static Path portable(Path path, Path source, List<Input> inputs) {
    boolean fixed =
        inputs.stream().anyMatch(input -> InputStamps.isFixed(input) && input.concerns(path));
    return fixed || !Objects.equals(path.getRoot(), source.getRoot())
        ? path
        : Disk.parent(source).relativize(path);
  }
}
