package dev.backlot.ui.review;

import dev.backlot.format.Storage;
import dev.backlot.ui.preview.PreviewItem;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Keeps the memory of what is previewed alive for work on another thread. */
final class Leases {
  private Leases() {}

  static List<Storage> storagesOf(PreviewItem item) {
    return item instanceof PreviewItem.OfModel model
        ? model.content().storages()
        : item instanceof PreviewItem.OfTexture texture
            ? List.of(texture.texture().storage())
            : List.of();
  }

  /** Returns nothing if the data has been unloaded, or the work is given up. */
  static <T> Optional<T> with(List<Storage> storages, Supplier<T> work) {
    List<Storage.Lease> leases =
        storages.stream().flatMap(storage -> storage.lease().stream()).toList();
    try {
      return leases.size() == storages.size() ? Optional.of(work.get()) : Optional.empty();
    } catch (CancellationException e) {
      return Optional.empty();
    } finally {
      leases.forEach(Storage.Lease::close);
    }
  }
}
