package dev.backlot.workspace.loading;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadGroup;
import dev.backlot.asset.Priority;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Every reference that Backlot itself has to an asset: the preview's, the groups' and the pins. */
public final class HeldAssets {
  public static final String PREVIEW = "preview";
  public static final String PIN = "pin";

  private final Assets assets;
  private final Signal changed;
  private final List<Runnable> previewListeners = new ArrayList<>();
  private final Map<AssetId<?>, Handle<?>> pins = new LinkedHashMap<>();
  private final Map<AssetId<?>, Handle<?>> reviewed = new HashMap<>();
  private Optional<Handle<?>> earlier = Optional.empty();
  private final Map<LoadGroup, List<AssetId<?>>> groups = new LinkedHashMap<>();
  private final Set<LoadGroup> awaited = new HashSet<>();
  private final List<Consumer<LoadGroup>> doneListeners = new ArrayList<>();
  private Map<AssetId<?>, Handle<?>> previewed = new HashMap<>();
  private Optional<Handle<?>> environment = Optional.empty();

  private Optional<Handle<?>> ahead = Optional.empty();

  public HeldAssets(Assets assets, Inbox inbox) {
    this.assets = assets;
    this.changed = new Signal(inbox);
  }

  /** Raised when a group or a pin comes or goes. */
  public Signal changed() {
    return changed;
  }

  /**
   * Calls back when the preview holds another asset, or one shows another value: at once, and so
   * before the old value is disposed.
   */
  public void onPreviewChange(Runnable listener) {
    previewListeners.add(listener);
  }

  /** Holds these for the preview in the lane that never waits, and lets go of the others. */
  public void preview(List<AssetId<?>> ids) {
    Map<AssetId<?>, Handle<?>> next = new HashMap<>();
    for (AssetId<?> id : ids) {
      next.put(id, previewed(id).orElseGet(() -> holdForPreview(id, PREVIEW)));
    }
    Map<AssetId<?>, Handle<?>> before = previewed;
    previewed = next;
    before.keySet().removeAll(next.keySet());
    before.values().forEach(Handle::close);
    tellPreview();
  }

  /** Holds the asset that the user will probably select next, or none. */
  public void readAhead(Optional<AssetId<?>> id) {
    Optional<Handle<?>> before = ahead;
    ahead = id.map(next -> assets.load(next, "read ahead", Priority.NORMAL));
    before.ifPresent(Handle::close);
  }

  public Optional<Handle<?>> previewed(AssetId<?> id) {
    return Optional.ofNullable(previewed.get(id));
  }

  /** Holds an asset that the preview shows with the selection, until {@link #keepForReview}. */
  public Handle<?> forReview(AssetId<?> id) {
    return reviewed.computeIfAbsent(id, fresh -> holdForPreview(id, "review"));
  }

  /** Lets go of all but these. */
  public void keepForReview(Set<AssetId<?>> ids) {
    List<AssetId<?>> spare = reviewed.keySet().stream().filter(id -> !ids.contains(id)).toList();
    spare.forEach(id -> Objects.requireNonNull(reviewed.remove(id)).close());
  }

  /** Takes over the one earlier version that is kept, or lets it go. */
  public void setEarlier(Optional<Handle<?>> version) {
    earlier.ifPresent(Handle::close);
    earlier = version;
  }

  public boolean hasEarlier() {
    return earlier.isPresent();
  }

  /** Returns the pins, the latest first. */
  public List<Handle<?>> pins() {
    List<Handle<?>> all = new ArrayList<>(pins.values());
    Collections.reverse(all);
    return all;
  }

  /** Holds the texture that lights the preview, or none. */
  public void setEnvironment(Optional<AssetId<?>> id) {
    Optional<Handle<?>> before = environment;
    environment = id.map(texture -> holdForPreview(texture, PREVIEW + " environment"));
    before.ifPresent(Handle::close);
    tellPreview();
  }

  public Optional<Handle<?>> environment() {
    return environment;
  }

  public boolean isPinned(AssetId<?> id) {
    return pins.containsKey(id);
  }

  /** Keeps an asset loaded, loading it if need be, or stops doing so. */
  public void setPinned(AssetId<?> id, boolean pinned) {
    if (pinned) {
      pins.computeIfAbsent(id, unpinned -> assets.load(id, PIN).onDone(result -> changed.raise()));
    } else {
      Optional.ofNullable(pins.remove(id)).ifPresent(Handle::close);
    }
    changed.raise();
  }

  /** Queues a group, in place of any with the same name; what they share is not read again. */
  public LoadGroup submit(String name, List<AssetId<?>> members) {
    Optional<LoadGroup> replaced = group(name);
    LoadGroup group = assets.group(name).add(members).onDone(this::announce).submit();
    groups.put(group, List.copyOf(members));
    awaited.add(group);
    replaced.ifPresent(this::unload);
    changed.raise();
    return group;
  }

  /** Returns the groups that are loading or loaded, oldest first. */
  public List<LoadGroup> groups() {
    return List.copyOf(groups.keySet());
  }

  public Optional<LoadGroup> group(String name) {
    return groups.keySet().stream().filter(group -> group.name().equals(name)).findFirst();
  }

  /** Returns what a group was submitted with, whatever has been cancelled or unloaded since. */
  public List<AssetId<?>> submitted(LoadGroup group) {
    return groups.getOrDefault(group, List.of());
  }

  /** Calls back when a group's last member has loaded, failed or been cancelled. */
  public void onGroupDone(Consumer<LoadGroup> listener) {
    doneListeners.add(listener);
  }

  /** Gives up a group's loads that have not ended, and keeps what it has loaded. */
  public void cancel(LoadGroup group) {
    group.cancel();
    dropEmptyGroups();
  }

  /** Gives up one member of one group. */
  public void cancel(LoadGroup group, AssetId<?> member) {
    group.drop(member);
    dropEmptyGroups();
  }

  public void unload(LoadGroup group) {
    groups.remove(group);
    awaited.remove(group);
    group.close();
    changed.raise();
  }

  /** Gives up Backlot's own references to these assets. Other assets may still hold them. */
  public void unload(Collection<AssetId<?>> ids) {
    for (AssetId<?> id : ids) {
      Optional.ofNullable(previewed.remove(id)).ifPresent(Handle::close);
      setPinned(id, false);
      groups.keySet().forEach(group -> group.drop(id));
      if (ahead.filter(handle -> handle.id().equals(id)).isPresent()) {
        readAhead(Optional.empty());
      }
      if (earlier.filter(handle -> handle.id().equals(id)).isPresent()) {
        setEarlier(Optional.empty());
      }
      if (environment.filter(handle -> handle.id().equals(id)).isPresent()) {
        setEnvironment(Optional.empty());
      }
    }
    dropEmptyGroups();
    tellPreview();
  }

  /** Gives up every reference. */
  public void unloadAll() {
    setEarlier(Optional.empty());
    readAhead(Optional.empty());
    preview(List.of());
    setEnvironment(Optional.empty());
    List.copyOf(pins.keySet()).forEach(id -> setPinned(id, false));
    groups().forEach(this::unload);
  }

  /** Returns how much memory unloading these assets would free. */
  public long bytesFreedBy(Collection<AssetId<?>> ids) {
    List<Handle<?>> own = new ArrayList<>();
    for (AssetId<?> id : ids) {
      previewed(id).ifPresent(own::add);
      Optional.ofNullable(pins.get(id)).ifPresent(own::add);
      environment.filter(handle -> handle.id().equals(id)).ifPresent(own::add);
      earlier.filter(handle -> handle.id().equals(id)).ifPresent(own::add);
      ahead.filter(handle -> handle.id().equals(id)).ifPresent(own::add);
      groups.keySet().forEach(group -> group.member(id).ifPresent(own::add));
    }
    return assets.bytesFreedBy(own);
  }

  private Handle<?> holdForPreview(AssetId<?> id, String holder) {
    Handle<?> handle = assets.load(id, holder, Priority.URGENT);
    if (handle.state() == AssetState.FAILED) {
      assets.retry(id);
    }
    // The first call comes before the caller has put the handle in its place, and is for it to
    // make.
    AtomicBoolean placed = new AtomicBoolean();
    return handle.onChange(
        shown -> {
          if (placed.getAndSet(true)) {
            tellPreview();
          }
        });
  }

  private void tellPreview() {
    previewListeners.forEach(Runnable::run);
  }

  private void announce(LoadGroup group) {
    changed.raise();
    if (awaited.remove(group)) {
      doneListeners.forEach(listener -> listener.accept(group));
    }
  }

  private void dropEmptyGroups() {
    groups.keySet().removeIf(group -> group.members().isEmpty());
    changed.raise();
  }
}
