package dev.backlot.asset;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Assets of any types that load together, such as a level. A member counts as loaded once all that
 * it needs or streams has loaded or failed too, so a group that is done can be drawn. It holds one
 * reference to each member until it is closed. Its callbacks run from a pump. Main thread only.
 */
public final class LoadGroup implements AutoCloseable {
  private final MainThread main;
  private final Ledger ledger;
  private final Pipeline pipeline;
  private final String name;
  private final boolean hasCallbacks;
  private final boolean hearsOfEach;
  private final Priority priority;
  private final Consumer<? super Result<?>> onEach;
  private final Consumer<? super LoadGroup> onDone;
  private final Map<AssetId<?>, Handle<?>> members;
  private final Map<AssetId<?>, Result<?>> failures = new LinkedHashMap<>();
  private final Set<AssetId<?>> dropped = new HashSet<>();
  private final Set<AssetId<?>> failedStreams = new HashSet<>();

  /** Null until someone asks for the progress. */
  private @Nullable ByteProgress byBytes;

  /** The share of the members that had settled by then. */
  private double settledUnweighed;

  private int size;
  private int settled;
  private int cancelled;

  private LoadGroup(Builder builder) {
    main = builder.main;
    ledger = builder.ledger;
    hasCallbacks = builder.hasCallbacks;
    hearsOfEach = builder.hearsOfEach;
    priority = builder.priority;
    pipeline = builder.pipeline;
    name = builder.name;
    onEach = builder.onEach;
    onDone = builder.onDone;
    members = new LinkedHashMap<>(builder.ids.size() * 4 / 3 + 1);
  }

  /** Returns its name. Safe for any thread. */
  public String name() {
    return name;
  }

  /** Returns how many distinct assets were submitted. */
  public int size() {
    return size;
  }

  /** Returns how many of them have loaded, failed or been cancelled. */
  public int settled() {
    main.check();
    return settled;
  }

  /** Returns how many of them were cancelled. */
  public int cancelled() {
    main.check();
    return cancelled;
  }

  /** Returns whether every member has loaded, failed or been cancelled. */
  public boolean isDone() {
    return settled() == size;
  }

  /** Returns whether every member has loaded, at once or after a retry. */
  public boolean succeeded() {
    return isDone()
        && cancelled == 0
        && failures.keySet().stream().allMatch(id -> stateOf(id) == AssetState.READY);
  }

  /**
   * Returns a number that follows {@linkplain Loader#estimate bytes}, never falls, and is 1 when
   * the group is done.
   */
  public double progress() {
    if (isDone()) {
      return 1;
    }
    if (byBytes == null) {
      settledUnweighed = (double) settled / size;
      byBytes =
          new ByteProgress(
              ledger,
              pipeline,
              members.values().stream()
                  .filter(member -> !member.reported)
                  .<AssetId<?>>map(Handle::id)
                  .toList(),
              priority);
    }
    return settledUnweighed + (1 - settledUnweighed) * byBytes.progress();
  }

  /** Returns its handles, in the order given. Closing one drops that member. */
  public List<Handle<?>> members() {
    main.check();
    return List.copyOf(members.values());
  }

  /** Returns its handle of one member, unless that has been dropped or cancelled. */
  public <T> Optional<Handle<T>> member(AssetId<T> id) {
    main.check();
    return Optional.ofNullable(members.get(id)).map(handle -> Ledger.handleOf(id, handle));
  }

  /**
   * Returns the members that failed, and what they stream, but for those that have been retried
   * since.
   */
  public List<Result<?>> failures() {
    main.check();
    return failures.values().stream()
        .filter(failure -> stateOf(failure.id()) == AssetState.FAILED)
        .toList();
  }

  /** Releases one member, which counts as cancelled if it has not been reported yet. */
  public void drop(AssetId<?> id) {
    member(id).ifPresent(Handle::close);
  }

  /** Drops the members that are still loading, and keeps the others. */
  public void cancel() {
    for (Handle<?> member : members()) {
      if (!Graph.reach(member.entry).stream().allMatch(AssetRecord::settled)) {
        member.close();
      }
    }
  }

  /** Drops every member. Closing twice is harmless. */
  @Override
  public void close() {
    members().forEach(Handle::close);
  }

  @Override
  public String toString() {
    return name;
  }

  boolean hasCallbacks() {
    return hasCallbacks;
  }

  boolean hearsOfEach() {
    return hearsOfEach;
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  void left(Handle<?> member) {
    AssetId<?> id = member.id();
    members.remove(id);
    dropped.add(id);
    if (byBytes != null) {
      byBytes.forget(id);
    }
    if (member.entry.state() == AssetState.READY) {
      failures.remove(id);
    }
    if (settle(member)) {
      cancelled++;
      main.later(() -> onEach.accept(Result.cancelled(id)));
      reportIfDone();
    }
  }

  private AssetState stateOf(AssetId<?> failed) {
    AssetRecord<?> entry =
        members.containsKey(failed) || failedStreams.contains(failed) ? ledger.find(failed) : null;
    return entry == null ? AssetState.FAILED : entry.state();
  }

  /** Reports a member, if it and all that it holds have settled. */
  private void reportIfSettled(Handle<?> member) {
    if (member.reported) {
      return;
    }
    Collection<AssetRecord<?>> reached = Graph.reach(member.entry);
    boolean all = true;
    for (AssetRecord<?> entry : reached) {
      all &= entry.settled();
      if (byBytes != null) {
        byBytes.note(entry);
      }
    }
    if (!all) {
      return;
    }
    for (AssetRecord<?> entry : reached) {
      if (entry.state() == AssetState.FAILED
          && isStreamed(entry)
          && !members.containsKey(entry.id)
          && !dropped.contains(entry.id)
          && failedStreams.add(entry.id)) {
        Result<?> failure = entry.result();
        failures.put(entry.id, failure);
        main.guard("A callback", entry.id, () -> onEach.accept(failure));
      }
    }
    report(member.entry.result());
  }

  /** What a loader needs, its finish has seen fail, and has chosen to go on or to fail too. */
  private static boolean isStreamed(AssetRecord<?> entry) {
    return entry.handles.stream().anyMatch(handle -> handle.link != null && !handle.link.needed);
  }

  /** Returns false if the member was counted before. */
  private boolean settle(Handle<?> member) {
    if (member.reported) {
      return false;
    }
    member.reported = true;
    settled++;
    return true;
  }

  private void report(Result<?> result) {
    Handle<?> member = members.get(result.id());
    if (member == null || !settle(member)) {
      return; // Its handle was cancelled, which has been reported.
    }
    if (!result.succeeded()) {
      failures.put(result.id(), result);
    }
    reportIfDone();
    onEach.accept(result);
  }

  private void reportIfDone() {
    if (settled == size) {
      if (byBytes != null) {
        byBytes.close();
      }
      main.later(() -> onDone.accept(this));
    }
  }

  /** Collects a group's members and callbacks. Made by {@link Assets#group}. */
  public static final class Builder {
    private final MainThread main;
    private final Ledger ledger;
    private final Pipeline pipeline;
    private final String name;
    private final List<AssetId<?>> ids = new ArrayList<>();
    private Priority priority = Priority.NORMAL;
    private boolean hearsOfEach;
    private boolean hasCallbacks;
    private Consumer<? super Result<?>> onEach = result -> {};
    private Consumer<? super LoadGroup> onDone = group -> {};

    Builder(MainThread main, Ledger ledger, Pipeline pipeline, String name) {
      this.main = main;
      this.ledger = ledger;
      this.pipeline = pipeline;
      this.name = name;
    }

    /** Adds members. One that is added twice counts once. */
    public Builder add(AssetId<?>... members) {
      return add(List.of(members));
    }

    /** Adds members. One that is added twice counts once. */
    public Builder add(Collection<? extends AssetId<?>> members) {
      ids.addAll(members);
      return this;
    }

    /** Sets the priority of every member, which is otherwise {@code NORMAL}. */
    public Builder priority(Priority ofMembers) {
      priority = ofMembers;
      return this;
    }

    /**
     * Sets what is called once for each member, as it loads, fails or is cancelled, and once for
     * each texture or other streamed asset that fails.
     */
    public Builder onEach(Consumer<? super Result<?>> callback) {
      onEach = callback;
      hearsOfEach = true;
      hasCallbacks = true;
      return this;
    }

    /** Sets what is called once, after the last member; ask it whether it {@link #succeeded}. */
    public Builder onDone(Consumer<? super LoadGroup> callback) {
      onDone = callback;
      hasCallbacks = true;
      return this;
    }

    /** Requests the members, in the order given, and returns at once. */
    public LoadGroup submit() {
      main.checkOpen();
      LoadGroup group = new LoadGroup(this);
      Holder holder = new Holder.Group(group);
      Consumer<Handle<?>> check = group::reportIfSettled;
      for (AssetId<?> id : ids) {
        if (!group.members.containsKey(id)) {
          Handle<?> member = ledger.request(id, holder, priority);
          group.members.put(id, member);
          member.listen(check);
        }
      }
      group.size = group.members.size();
      group.reportIfDone();
      return group;
    }
  }
}
