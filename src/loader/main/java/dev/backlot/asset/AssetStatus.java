package dev.backlot.asset;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One asset at one moment. Immutable.
 *
 * @param id the asset
 * @param state where it is on its way
 * @param stage what is being done, for people: the loader's words while it reads
 * @param progress from 0 to 1, of the reload if there is one; 1 only when the attempt has ended
 * @param reloading whether it is ready and being read again
 * @param priority the highest of its holders'
 * @param holders oldest first; an asset that names it several times is listed once
 * @param dependencies the assets that it holds
 * @param bytes of its current value, without its dependencies
 * @param reads how many reads have started
 * @param worker the thread of its latest read, or "" before that starts
 * @param timings of its latest attempt
 * @param error why it failed, or why its latest reload did
 */
public record AssetStatus(
    AssetId<?> id,
    AssetState state,
    String stage,
    double progress,
    boolean reloading,
    Priority priority,
    List<Holder> holders,
    List<AssetId<?>> dependencies,
    long bytes,
    int reads,
    String worker,
    Timings timings,
    Optional<LoadException> error) {

  /** Returns the reference count. At zero the next pump frees the asset. */
  public int count() {
    return holders.size();
  }

  /**
   * Readings of the loader's clock, by default {@link System#nanoTime}. Each is empty until then.
   *
   * @param queued when the attempt joined the queue
   * @param readStart when a thread began to read
   * @param readEnd when the read returned or threw
   * @param finishStart when the main thread began to finish
   * @param finishEnd when the finish returned or threw
   */
  public record Timings(
      OptionalLong queued,
      OptionalLong readStart,
      OptionalLong readEnd,
      OptionalLong finishStart,
      OptionalLong finishEnd) {
    static final Timings NONE =
        new Timings(
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalLong.empty());
  }
}
