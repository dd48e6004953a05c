package dev.backlot.workspace.monitor;

import com.sun.management.OperatingSystemMXBean;
import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Priority;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;
import dev.backlot.workspace.stored.Settings;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Pauses the queue at the user's word, and when what is loaded passes the memory budget. */
public final class MemoryBudget {
  private final Assets assets;
  private final LoadStatuses statuses;
  private final HeldAssets held;

  private final long machineBytes;
  private int setting = -1;
  private long limit;
  private boolean pausedByUser;
  private boolean exceeded;

  public MemoryBudget(Assets assets, LoadStatuses statuses, HeldAssets held, long machineBytes) {
    this.assets = assets;
    this.statuses = statuses;
    this.held = held;

    this.machineBytes = machineBytes;
  }

  /** Asks the system, which takes a moment the first time. */
  public static long machineBytes() {
    return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
        .getTotalMemorySize();
  }

  public long limit() {
    return limit;
  }

  /** Returns whether loads are waiting for the user to choose, because the budget is spent. */
  public boolean isExceeded() {
    return exceeded;
  }

  public boolean isPausedByUser() {
    return pausedByUser;
  }

  public void setPausedByUser(boolean paused) {
    pausedByUser = paused;
    apply();
  }

  /** Returns the next budget on offer, which is no higher once the machine has no more to give. */
  public long raisedLimit() {
    long spent = Math.max(limit, assets.bytes());
    long raised = Math.min(spent + spent / 2, ceiling());
    return raised > spent ? raised : limit;
  }

  /** Goes on under {@link #raisedLimit}, until Backlot closes. */
  public void raise() {
    limit = raisedLimit();
    apply();
  }

  /** Keeps what is whole, and gives up the loads that are waiting and the assets that want them. */
  public void stopHere() {
    held.groups().forEach(held::cancel);
    List<AssetId<?>> unfinished = new ArrayList<>();
    for (AssetStatus status : statuses.underWay()) {
      if (isHeldBack(status)) {
        unfinished.add(status.id());
        unfinished.addAll(Holdings.parents(status));
      }
    }
    held.unload(unfinished);
  }

  /** Takes the setting. While that stays the same, so does a limit that the user has raised. */
  public void setMegabytes(int megabytes) {
    if (megabytes == setting) {
      return;
    }
    setting = megabytes;
    limit = megabytes == 0 ? machineBytes / 2 : Math.min(megabytes * Settings.MEGABYTE, ceiling());
    apply();
  }

  private void apply() {
    check();
    statuses.changed().raise();
  }

  public void check() {
    exceeded =
        assets.bytes() > limit && statuses.underWay().stream().anyMatch(MemoryBudget::isHeldBack);
    if (exceeded || pausedByUser) {
      assets.pause();
    } else if (assets.isPaused()) {
      assets.resume();
    }
  }

  /** The workers and the window need the rest. */
  private long ceiling() {
    return machineBytes / 5 * 4;
  }

  private static boolean isHeldBack(AssetStatus status) {
    return status.priority() != Priority.URGENT
        && !status.state().settled()
        && !AssetPipeline.isSmall(status.id());
  }
}
