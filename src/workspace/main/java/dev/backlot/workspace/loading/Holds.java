package dev.backlot.workspace.loading;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.Priority;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The references of one holder in the window, such as the preview or the pins. Main thread only.
 */
public final class Holds {
  private final Assets assets;
  private final String holder;
  private final Priority priority;
  private final Runnable changed;
  private final Map<AssetId<?>, Handle<?>> handles = new LinkedHashMap<>();
  private final Set<AssetId<?>> unloaded = new HashSet<>();

  Holds(Assets assets, String holder, Priority priority, Runnable changed) {
    this.assets = assets;
    this.holder = holder;
    this.priority = priority;
    this.changed = changed;
  }

  /** Returns the handle of an asset, which is loaded, or tried again, if it was not held yet. */
  public Handle<?> hold(AssetId<?> id) {
    Handle<?> handle = handles.get(id);
    if (handle == null) {
      handle = assets.load(id, holder, priority);
      if (handle.state() == AssetState.FAILED) {
        assets.retry(id);
      }
      // The listener is also called at once, which is no change, and before the handle is in the
      // map.
      adopt(
          handle.onChange(
              shown -> {
                if (handles.containsKey(id)) {
                  changed.run();
                }
              }));
    }
    return handle;
  }

  public void adopt(Handle<?> handle) {
    handles.put(handle.id(), handle);
  }

  public Optional<Handle<?>> of(AssetId<?> id) {
    return Optional.ofNullable(handles.get(id));
  }

  /** Returns the handles, the oldest first. */
  public List<Handle<?>> all() {
    return List.copyOf(handles.values());
  }

  public void release(AssetId<?> id) {
    Optional.ofNullable(handles.remove(id)).ifPresent(Handle::close);
  }

  /** Releases every other asset. */
  public void keepOnly(Set<AssetId<?>> ids) {
    all().stream().map(Handle::id).filter(id -> !ids.contains(id)).forEach(this::release);
  }

  /** Tells whether the user has unloaded an asset that was held here. */
  public boolean wasUnloaded(AssetId<?> id) {
    return unloaded.contains(id);
  }

  public void forgetUnloads() {
    unloaded.clear();
  }

  void unload(Collection<AssetId<?>> ids) {
    List<AssetId<?>> own = ids.stream().filter(handles::containsKey).toList();
    own.forEach(this::release);
    unloaded.addAll(own);
    if (!own.isEmpty()) {
      changed.run();
    }
  }
}
