package dev.backlot.ipc;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A published loader, as another process sees it. Commands take effect at the game's next pump. */
public interface RemoteLoader {
  /** What a monitor can ask for. */
  enum Command {
    PAUSE,
    RESUME,
    MOVE_TO_FRONT,
    /**
     * Fails loads as cancelled. The game's handles stay open, and a reload brings the assets back.
     */
    CANCEL,
    /** Reads assets again, or retries those that have failed. */
    RELOAD
  }

  /** Returns what has changed since an earlier answer's revision; everything, for 0. */
  Update poll(long since) throws IOException;

  /** Takes the keys of the assets that the command is for. */
  void send(Command command, List<Long> assets) throws IOException;

  /**
   * One answer.
   *
   * @param clock the loader's, now
   * @param silentMillis for how long the game has not pumped although it was asked to
   * @param complete whether every asset has been passed on since the monitor came
   * @param readOnly whether it takes no commands
   * @param keys of all the assets, if any has gone since that revision; otherwise null
   */
  record Update(
      long revision,
      long clock,
      long silentMillis,
      boolean complete,
      boolean paused,
      boolean readOnly,
      int busy,
      List<AssetRow> changed,
      @Nullable List<Long> keys,
      List<GroupRow> groups) {}

  /**
   * One asset, from its request until it is freed.
   *
   * @param path empty for one that is not a file
   * @param timings as in {@link dev.backlot.asset.AssetStatus.Timings}, with the least long for
   *     none
   * @param error empty if there is none
   */
  record AssetRow(
      long key,
      String type,
      String path,
      String name,
      Map<String, String> options,
      String state,
      String stage,
      double progress,
      boolean reloading,
      String priority,
      List<HolderRow> holders,
      long bytes,
      int reads,
      String worker,
      List<Long> timings,
      String error) {}

  /**
   * One reference.
   *
   * @param group the key of the group that has it, or 0
   * @param asset the key of the asset that has it, or 0
   */
  record HolderRow(String name, long group, long asset) {}

  /** One group. */
  record GroupRow(
      long key, String name, int size, int settled, int failed, int cancelled, double progress) {}
}
