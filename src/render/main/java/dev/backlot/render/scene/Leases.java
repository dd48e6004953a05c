package dev.backlot.render.scene;

import dev.backlot.format.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** The storage that one piece of work reads, kept alive until it ends. */
public final class Leases implements AutoCloseable {
  private final Map<Storage, Storage.Lease> held = new HashMap<>();

  /**
   * Does some work with storage held. Returns nothing if any is closed, or the work is given up.
   */
  public static <T> Optional<T> with(List<Storage> storages, Supplier<T> work) {
    try (Leases leases = new Leases()) {
      storages.forEach(leases::hold);
      return Optional.of(work.get());
    } catch (CancellationException e) {
      return Optional.empty();
    }
  }

  /** Returns false if the owner has closed the storage. */
  public boolean tryHold(Storage storage) {
    if (!held.containsKey(storage)) {
      storage.lease().ifPresent(lease -> held.put(storage, lease));
    }
    return held.containsKey(storage);
  }

  /** Cancels the work if the owner has closed the storage. */
  public void hold(Storage storage) {
    if (!tryHold(storage)) {
      throw new CancellationException("The asset was unloaded before it could be drawn.");
    }
  }

  public static boolean isClosed(Storage storage) {
    try (Leases probe = new Leases()) {
      return !probe.tryHold(storage);
    }
  }

  @Override
  public void close() {
    held.values().forEach(Storage.Lease::close);
  }
}
