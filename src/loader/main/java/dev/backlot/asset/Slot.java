package dev.backlot.asset;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A field of a game object that points at one asset at a time. Made by {@link Assets#slot}. Main
 * thread only.
 *
 * @param <T> the class of the asset's value
 */
public final class Slot<T> implements AutoCloseable {
  private final Assets assets;
  private final MainThread main;
  private final String holder;
  private final Consumer<? super Result<T>> owner;
  private @Nullable Handle<T> handle;
  private int toldVersion;

  Slot(Assets assets, MainThread main, String holder, Consumer<? super Result<T>> owner) {
    this.assets = assets;
    this.main = main;
    this.holder = holder;
    this.owner = owner;
  }

  /** Requests an asset and releases the previous one, of which the owner hears no more. */
  public void set(AssetId<T> id) {
    // The request comes first, so that pointing at the same asset does not cancel its load.
    Handle<T> next = assets.load(id, holder);
    close();
    handle = next;
    toldVersion = 0;
    next.onChange(this::tellOwner);
  }

  /** Returns the handle of the asset that it points at. */
  public Optional<Handle<T>> handle() {
    main.check();
    return Optional.ofNullable(handle);
  }

  /** Releases the asset. The slot can be set again. */
  @Override
  public void close() {
    handle().ifPresent(Handle::close);
    handle = null;
  }

  private void tellOwner(Handle<T> changed) {
    AssetRecord<T> entry = changed.entry;
    if (entry.settled() && entry.version != toldVersion) {
      toldVersion = entry.version;
      owner.accept(entry.result());
    }
  }
}
