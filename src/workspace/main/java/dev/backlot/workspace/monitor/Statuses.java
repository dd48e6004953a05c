package dev.backlot.workspace.monitor;

import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Holder;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ipc.RemoteLoader.GroupRow;
import dev.backlot.workspace.loading.AssetPipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What the loader says of an asset, in the window's words. */
public final class Statuses {
  private static final int NAMED_ASSETS = 2;

  private Statuses() {}

  /** "queued", "ready", "reloading", or the loader's own word for the stage of its read. */
  public static String state(AssetStatus status) {
    if (status.reloading()) {
      return "reloading";
    }
    return switch (status.state()) {
      case QUEUED -> "queued";
      case READING -> status.stage().toLowerCase(Locale.ROOT);
      case WAITING -> "waiting";
      case STAGED -> "finalizing";
      case READY -> status.error().isPresent() ? "reload failed" : "ready";
      case FAILED -> "failed";
    };
  }

  public static String holder(Holder holder) {
    if (holder instanceof Holder.Asset asset) {
      return AssetPipeline.nameOf(asset.id());
    }
    return holder instanceof Holder.Group ? "group “" + holder.name() + "”" : holder.name();
  }

  /** "preview, group “level 1”, 208 models". */
  public static String holders(AssetStatus status) {
    List<String> names = new ArrayList<>();
    List<Holder> assets = new ArrayList<>();
    for (Holder holder : status.holders()) {
      if (holder instanceof Holder.Asset) {
        assets.add(holder);
      } else {
        names.add(holder(holder));
      }
    }
    if (assets.size() > NAMED_ASSETS) {
      names.add(Units.count(assets.size(), "model"));
    } else {
      assets.forEach(asset -> names.add(holder(asset)));
    }
    return String.join(", ", names);
  }

  /** Counts the members that have loaded. */
  public static int loaded(GroupRow group) {
    return Math.max(0, group.settled() - group.failed() - group.cancelled());
  }

  /** "2 failed, 5 cancelled", or nothing for a group that has had neither. */
  public static String shortfall(GroupRow group) {
    List<String> parts = new ArrayList<>();
    int failed = group.failed();
    if (failed > 0) {
      parts.add(Units.count(failed) + " failed");
    }
    if (group.cancelled() > 0) {
      parts.add(Units.count(group.cancelled()) + " cancelled");
    }
    return String.join(", ", parts);
  }

  /** "worker 2", "selection lane", from the name of a loader thread. */
  public static String worker(String thread) {
    String number = thread.replaceAll("\\D", "");
    return thread.isEmpty() ? "" : number.isEmpty() ? "selection" : "worker " + number;
  }
}
