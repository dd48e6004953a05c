package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Staged;
import java.util.Optional;

/**
 * Makes a game's own kind of asset, usually on the GPU, from compiled data.
 *
 * @param <D> the data
 * @param <T> the game's kind
 */
@FunctionalInterface
public interface Uploader<D, T> {
  /**
   * Called on a worker, where it may prepare the data; the pump runs what it returns, a step at a
   * time. The data is freed when that is closed. To keep it longer, take a {@link
   * dev.backlot.format.Storage#lease} of it, and close the lease in {@link #dispose}.
   */
  Staged<T> stage(AssetId<T> id, D data) throws Exception;

  /** See {@link dev.backlot.asset.Loader#prepare}. */
  default Optional<T> prepare(AssetId<T> id) {
    return Optional.empty();
  }

  /** See {@link dev.backlot.asset.Loader#dispose}. */
  default void dispose(T value) {}

  /** See {@link dev.backlot.asset.Loader#bytes}. */
  default long bytes(T value) {
    return 0;
  }
}
