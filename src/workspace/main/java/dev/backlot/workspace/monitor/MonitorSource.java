package dev.backlot.workspace.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.ipc.RemoteLoader.GroupRow;
import java.util.List;

/**
 * All that the monitor's panes read and act on: this window's loader, or a game's. Main thread
 * only.
 */
public interface MonitorSource {
  /** A group as the queue shows it. Two that are equal stand for the same group. */
  interface Group {
    /** Returns how it stands now. */
    GroupRow facts();

    /** Returns all that it has ever held, in order. */
    List<AssetId<?>> members();

    /** Tells whether it still holds one of those. */
    boolean has(AssetId<?> member);

    default boolean isDone() {
      return facts().settled() == facts().size();
    }
  }

  LoadStatuses statuses();

  Activity activity();

  /** Returns the groups, oldest first. */
  List<? extends Group> groups();

  /** Returns the memory of all its assets. */
  long bytes();

  /** Tells whether it can only be watched, as libGDX's own manager can. */
  default boolean isReadOnly() {
    return false;
  }

  boolean isPaused();

  /** Returns whether it is the user who can end the pause. */
  boolean isPausedByUser();

  void setPausedByUser(boolean paused);

  /** Returns whether what it shows changes with the time alone. */
  boolean isBusy();

  /** The last goes first. */
  void moveToFront(List<AssetId<?>> ids);

  /** Queues those of them again that have failed. */
  void retry(List<AssetId<?>> ids);

  void reload(List<AssetId<?>> ids);

  void cancel(List<AssetId<?>> ids);

  void cancel(Group group);
}
