package dev.backlot.workspace.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Assets;
import dev.backlot.asset.LoadGroup;
import dev.backlot.ipc.RemoteLoader.GroupRow;
import dev.backlot.workspace.loading.HeldAssets;
import java.util.List;

/** The window's own loader, as the monitor sees it. */
public record OwnLoader(
    Assets assets, HeldAssets held, LoadStatuses statuses, Activity activity, MemoryBudget budget)
    implements MonitorSource {
  private record OwnGroup(LoadGroup group, HeldAssets held) implements Group {
    @Override
    public GroupRow facts() {
      return row(group);
    }

    @Override
    public List<AssetId<?>> members() {
      return held.submitted(group);
    }

    @Override
    public boolean has(AssetId<?> member) {
      return group.member(member).isPresent();
    }

    @Override
    public boolean isDone() {
      return group.isDone();
    }
  }

  @Override
  public List<? extends Group> groups() {
    return held.groups().stream().map(group -> new OwnGroup(group, held)).toList();
  }

  @Override
  public long bytes() {
    return assets.bytes();
  }

  @Override
  public boolean isPaused() {
    return assets.isPaused();
  }

  @Override
  public boolean isPausedByUser() {
    return budget.isPausedByUser();
  }

  @Override
  public void setPausedByUser(boolean paused) {
    budget.setPausedByUser(paused);
  }

  @Override
  public boolean isBusy() {
    return assets.busyWorkers() > 0;
  }

  @Override
  public void moveToFront(List<AssetId<?>> ids) {
    ids.forEach(assets::moveToFront);
  }

  @Override
  public void retry(List<AssetId<?>> ids) {
    ids.forEach(assets::retry);
  }

  @Override
  public void reload(List<AssetId<?>> ids) {
    ids.forEach(assets::reload);
  }

  @Override
  public void cancel(List<AssetId<?>> ids) {
    held.unload(ids);
  }

  @Override
  public void cancel(Group group) {
    held.cancel(((OwnGroup) group).group);
  }

  public static GroupRow row(LoadGroup group) {
    return new GroupRow(
        0,
        group.name(),
        group.size(),
        group.settled(),
        group.failures().size(),
        group.cancelled(),
        group.progress());
  }
}
