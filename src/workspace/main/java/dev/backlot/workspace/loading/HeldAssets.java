package dev.backlot.workspace.loading;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadGroup;
import dev.backlot.asset.Priority;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Every reference that Backlot itself has to an asset: its groups, and its other holders. */
public final class HeldAssets {
  private final Assets assets;
  private final Signal changed;
  private final List<Holds> holders = new ArrayList<>();
  private final Holds pins;
  private final Map<LoadGroup, List<AssetId<?>>> groups = new LinkedHashMap<>();
  private final List<Consumer<LoadGroup>> doneListeners = new ArrayList<>();

  public HeldAssets(Assets assets, Inbox inbox) {
    this.assets = assets;
    changed = new Signal(inbox);
    pins = newHolder("pin", Priority.NORMAL, changed::raise);
  }

  /** Raised when a group or a pin comes, goes or has loaded. */
  public Signal changed() {
    return changed;
  }

  /**
   * Adds a holder.
   *
   * @param onChange called when the user unloads one of its assets, or one shows another value: at
   *     once, and so before the old value is disposed
   */
  public Holds newHolder(String name, Priority priority, Runnable onChange) {
    Holds holds = new Holds(assets, name, priority, onChange);
    holders.add(holds);
    return holds;
  }

  /** Returns the pins, the latest first. */
  public List<Handle<?>> pins() {
    List<Handle<?>> all = new ArrayList<>(pins.all());
    Collections.reverse(all);
    return all;
  }

  public boolean isPinned(AssetId<?> id) {
    return pins.of(id).isPresent();
  }

  /** Keeps an asset loaded, loading it if need be, or stops doing so. */
  public void setPinned(AssetId<?> id, boolean pinned) {
    if (pinned) {
      pins.hold(id);
    } else {
      pins.release(id);
    }
    changed.raise();
  }

  /** Queues a group, in place of any with the same name; what they share is not read again. */
  public LoadGroup submit(String name, List<AssetId<?>> members) {
    Optional<LoadGroup> replaced = group(name);
    LoadGroup group = assets.group(name).add(members).onDone(this::announce).submit();
    groups.put(group, List.copyOf(members));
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

  public void unload(LoadGroup group) {
    groups.remove(group);
    group.close();
    changed.raise();
  }

  /** Gives up Backlot's own references to these assets. Other assets may still hold them. */
  public void unload(Collection<AssetId<?>> ids) {
    groups.keySet().forEach(group -> ids.forEach(group::drop));
    holders.forEach(holds -> holds.unload(ids));
    dropEmptyGroups();
  }

  /** Gives up every reference. */
  public void unloadAll() {
    groups().forEach(this::unload);
    unload(
        holders.stream()
            .flatMap(holds -> holds.all().stream())
            .<AssetId<?>>map(Handle::id)
            .toList());
  }

  private void announce(LoadGroup group) {
    changed.raise();
    if (groups.containsKey(group)) {
      doneListeners.forEach(listener -> listener.accept(group));
    }
  }

  private void dropEmptyGroups() {
    groups.keySet().removeIf(group -> group.members().isEmpty());
    changed.raise();
  }
}
