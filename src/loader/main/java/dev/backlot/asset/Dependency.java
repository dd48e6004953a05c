package dev.backlot.asset;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One asset's reference to another. The core releases it after the value that asked for it is
 * disposed, so a value may keep it. Made during a read; but for {@link #id}, used on the main
 * thread only.
 *
 * @param <D> the class of the other asset's value
 */
public final class Dependency<D> {
  final Attempt<?> owner;
  final boolean needed;

  /** Null until the main thread has seen the request, and again after the release. */
  @Nullable Handle<D> handle;

  /** Whether the owner is waiting for this to settle. */
  boolean awaited;

  private final MainThread main;
  private final AssetId<D> id;

  Dependency(MainThread main, Attempt<?> owner, AssetId<D> id, boolean needed) {
    this.main = main;
    this.owner = owner;
    this.id = id;
    this.needed = needed;
  }

  /** Returns the other asset's id. */
  public AssetId<D> id() {
    return id;
  }

  /** Returns the best value so far: the placeholder, a stand-in or the asset. */
  public Optional<D> current() {
    return held().map(held -> held.entry.value);
  }

  /** Returns the asset itself, or nothing while it is not ready. */
  public Optional<D> ready() {
    return held().flatMap(Handle::ready);
  }

  /** Returns which kind of value {@link #current} gives. */
  public Quality quality() {
    return held().map(Handle::quality).orElse(Quality.NONE);
  }

  /** Returns the other asset's state. */
  public AssetState state() {
    return held().map(Handle::state).orElse(AssetState.QUEUED);
  }

  /** Returns why the other asset failed, or why its latest reload did. */
  public Optional<LoadException> error() {
    return held().flatMap(Handle::error);
  }

  /**
   * Returns the asset itself, for a finish that cannot do without it.
   *
   * @throws LoadException if it is not ready
   */
  public D require() throws LoadException {
    Optional<D> value = ready();
    if (value.isPresent()) {
      return value.get();
    }
    LoadException cause = error().orElse(null);
    // Only the first failure's words are passed up, so that a long chain has a short message.
    while (cause != null
        && cause.reason() == LoadException.Reason.DEPENDENCY
        && cause.getCause() instanceof LoadException deeper) {
      cause = deeper;
    }
    throw new LoadException(
        LoadException.Reason.DEPENDENCY,
        "It needs "
            + id.name()
            + ". "
            + (cause == null ? "That is not ready." : cause.getMessage()),
        cause);
  }

  /**
   * Calls the listener as {@link Handle#onChange} does. A finish that keeps the other asset's value
   * must use this to hear of a reload, after which the old value is disposed.
   */
  public void onChange(Consumer<? super Dependency<D>> listener) {
    held().ifPresent(held -> held.onChange(changed -> listener.accept(this)));
  }

  void release() {
    if (handle != null) {
      handle.close();
      handle = null;
    }
  }

  private Optional<Handle<D>> held() {
    main.check();
    return Optional.ofNullable(handle);
  }
}
