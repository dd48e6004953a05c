package dev.backlot.asset;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One reference to an asset, usable at once. The asset stays loaded until every handle is closed.
 * Main thread only. Once closed, it answers only {@link #id}, {@link #holder} and {@link #isOpen}.
 *
 * @param <T> the class of the asset's value
 */
public final class Handle<T> implements AutoCloseable {
  final AssetRecord<T> entry;

  /** Set when another asset is the holder. */
  @Nullable Dependency<T> link;

  Priority priority;

  /** Whether the group that it belongs to has counted it as loaded, failed or cancelled. */
  boolean reported;

  /** Whether {@link Assets#loadNow} is waiting to throw its failure. */
  boolean awaitedNow;

  /** The caller's line that took it, if handles are traced. */
  @Nullable StackTraceElement takenAt;

  // Its neighbours in the entry's Handles.

  @Nullable Handle<T> older;
  @Nullable Handle<T> newer;

  private final Ledger ledger;
  private final MainThread main;
  private final Holder holder;
  private List<Consumer<? super Result<T>>> callbacks = List.of();
  private List<Consumer<? super Handle<T>>> listeners = List.of();
  private boolean open = true;
  private boolean deliveryDue;

  Handle(Ledger ledger, MainThread main, AssetRecord<T> entry, Holder holder, Priority priority) {
    this.ledger = ledger;
    this.main = main;
    this.entry = entry;
    this.holder = holder;
    this.priority = priority;
  }

  /** Returns the asset's id. Safe for any thread. */
  public AssetId<T> id() {
    return entry.id;
  }

  /** Returns who holds this reference. Safe for any thread. */
  public Holder holder() {
    return holder;
  }

  /**
   * Returns the best value so far: the placeholder, a stand-in or the asset. Ask again each frame,
   * or use {@link #onChange}, because a value is disposed soon after a better one replaces it.
   *
   * @throws NoSuchElementException if the asset is not ready and its loader has no placeholder
   */
  public T get() {
    check();
    T value = entry.value;
    if (value == null) {
      throw new NoSuchElementException(id() + " is not ready, and has no placeholder.");
    }
    return value;
  }

  /** Returns the asset itself, or nothing until it is ready. */
  public Optional<T> ready() {
    check();
    return entry.real();
  }

  /** Returns which kind of value {@link #get} gives. */
  public Quality quality() {
    check();
    return entry.quality;
  }

  /** Returns the asset's state. */
  public AssetState state() {
    check();
    return entry.state();
  }

  /** Returns the progress of the load or reload, from 0 to 1. */
  public double progress() {
    check();
    return entry.progress();
  }

  /** Returns why the asset failed, or why its latest reload did. */
  public Optional<LoadException> error() {
    check();
    return Optional.ofNullable(entry.error);
  }

  /** Changes this handle's say in how soon the asset and its dependencies are read. */
  public void setPriority(Priority newPriority) {
    check();
    ledger.reprioritize(this, newPriority);
  }

  /**
   * Calls back once when the asset has settled: from a pump, or at once if it already has.
   *
   * @return this handle
   */
  public Handle<T> onDone(Consumer<? super Result<T>> callback) {
    check();
    if (entry.settled()) {
      call(callback, entry.result());
    } else {
      await(callback);
    }
    return this;
  }

  /**
   * Calls the listener at once, and from a pump whenever this handle shows something else: a
   * stand-in, the asset, a failure, a retry, a reload's outcome, or any of those in a dependency.
   * Changes that come together are told once. A replaced value is disposed only after this call.
   *
   * @return this handle
   */
  public Handle<T> onChange(Consumer<? super Handle<T>> listener) {
    check();
    listeners = with(listeners, listener);
    call(listener, this);
    return this;
  }

  /** Returns whether this handle still holds its asset. */
  public boolean isOpen() {
    main.check();
    return open;
  }

  /** Closes this handle; the next pump tells its waiting callbacks that it was cancelled. */
  public void cancel() {
    main.check();
    for (Consumer<? super Result<T>> callback : callbacks) {
      main.later(() -> callback.accept(Result.cancelled(id())));
    }
    close();
  }

  /**
   * Gives up the reference; its callbacks will not run. If it was the last, a load under way is
   * cancelled and a later pump disposes the value. Closing twice is harmless.
   */
  @Override
  public void close() {
    main.check();
    if (!open) {
      return;
    }
    open = false;
    callbacks = List.of();
    listeners = List.of();
    ledger.release(this);
    if (holder instanceof Holder.Group member) {
      member.group().left(this);
    }
  }

  @Override
  public String toString() {
    return id() + ", held by " + holder.name();
  }

  /** Tells whether some code would be told if its asset failed now. */
  boolean hearsOfFailure() {
    if (holder instanceof Holder.Group member) {
      return member.group().hasCallbacks();
    }
    if (awaitedNow || !callbacks.isEmpty() || !listeners.isEmpty()) {
      return true;
    }
    return link != null
        && (link.needed
            || link.owner.entry.handles.stream()
                .anyMatch(
                    parent ->
                        parent.holder instanceof Holder.Group member
                            && !parent.reported
                            && member.group().hearsOfEach()));
  }

  /** Like {@link #onChange}, but always from a pump. */
  void listen(Consumer<? super Handle<T>> listener) {
    listeners = with(listeners, listener);
    if (entry.settled()) {
      tell();
    }
  }

  /** Like {@link #onDone}, but always from a pump. */
  void await(Consumer<? super Result<T>> callback) {
    callbacks = with(callbacks, callback);
    if (entry.settled()) {
      tell();
    }
  }

  /** Has the pump pass on the asset's state as it will be by then, which cannot be stale. */
  void tell() {
    if (!deliveryDue && !(callbacks.isEmpty() && listeners.isEmpty())) {
      deliveryDue = true;
      main.later(this::deliver);
    }
  }

  private void deliver() {
    deliveryDue = false;
    for (Consumer<? super Handle<T>> listener : listeners) {
      if (open) {
        call(listener, this);
      }
    }
    // One at a time, because a callback may close this handle or retry its asset.
    while (!callbacks.isEmpty() && entry.settled()) {
      Consumer<? super Result<T>> callback = callbacks.get(0);
      callbacks = callbacks.size() == 1 ? List.of() : callbacks.subList(1, callbacks.size());
      call(callback, entry.result());
    }
  }

  private <A> void call(Consumer<? super A> callback, A argument) {
    main.guard("A callback", id(), () -> callback.accept(argument));
  }

  private static <E> List<E> with(List<E> list, E element) {
    if (list.isEmpty()) {
      return List.of(element);
    }
    List<E> longer = new ArrayList<>(list);
    longer.add(element);
    return longer;
  }

  private void check() {
    main.check();
    if (!open) {
      throw new IllegalStateException("This handle is closed: " + this + ".");
    }
  }
}
