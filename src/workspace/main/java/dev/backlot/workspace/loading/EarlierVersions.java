package dev.backlot.workspace.loading;

import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadContext;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;
import java.io.IOException;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps what a reload replaces from being disposed, as an asset of its own. Main thread only. */
final class EarlierVersions {
  static final String OPTION = "earlier";

  /**
   * What a file was before it was saved again.
   *
   * @param parts models and textures
   * @param bytes of those that the file no longer has
   */
  record Kept(List<Object> parts, long bytes) {}

  private final Assets assets;
  private final AssetType<Kept> type;
  private final IdentityHashMap<Object, Integer> keepers = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Runnable> due = new IdentityHashMap<>();
  private int serial;

  EarlierVersions(Assets assets) {
    this.assets = assets;
    type =
        assets.register(
            "earlier version",
            new Loader<Kept>() {
              @Override
              public Staged<Kept> read(LoadContext<Kept> context) throws IOException {
                throw new IOException("The file no longer holds this version.");
              }

              @Override
              public long bytes(Kept kept) {
                return kept.bytes;
              }

              @Override
              public void dispose(Kept kept) {
                kept.parts.forEach(EarlierVersions.this::release);
              }
            });
  }

  /** Call before the parts are disposed. */
  Handle<?> keep(Path file, List<Object> parts, long bytes, String holder) {
    parts.forEach(part -> keepers.merge(part, 1, Integer::sum));
    return assets.adopt(
        type.file(file, Map.of(OPTION, String.valueOf(++serial))), new Kept(parts, bytes), holder);
  }

  /** Disposes of a model or a texture now, or else once no earlier version has it. */
  void dispose(Object part, Runnable disposal) {
    if (keepers.containsKey(part)) {
      due.put(part, disposal);
    } else {
      disposal.run();
    }
  }

  private void release(Object part) {
    if (keepers.compute(part, (same, count) -> count == null || count == 1 ? null : count - 1)
        == null) {
      Optional.ofNullable(due.remove(part)).ifPresent(Runnable::run);
    }
  }
}
