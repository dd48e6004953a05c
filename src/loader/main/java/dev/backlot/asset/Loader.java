package dev.backlot.asset;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Loads one type of asset. It keeps no state between loads, because several workers call it at
 * once; a lambda will do.
 *
 * @param <T> the class of the values that it makes
 */
@FunctionalInterface
public interface Loader<T> {
  /**
   * Does the slow part, on a worker, and returns the rest. It must not call {@link Assets} or a
   * handle. Whatever it throws fails the asset; a {@link LoadException} chooses the reason.
   */
  Staged<T> read(LoadContext<T> context) throws Exception;

  /** Returns a placeholder. Called on the main thread at the first request, so keep it quick. */
  default Optional<T> prepare(AssetId<T> id) {
    return Optional.empty();
  }

  /**
   * Frees a value, on the main thread. Called once for every placeholder, stand-in, finished value
   * and adopted value; a loader that shares one placeholder between assets should skip it here.
   */
  default void dispose(T value) {}

  /** Returns the memory that a value holds, without its dependencies. Called on the main thread. */
  default long bytes(T value) {
    return 0;
  }

  /**
   * Returns roughly how many bytes an asset has, and each that it will ask for. Called on a worker,
   * for the progress of a {@link LoadGroup}, so it should read no more than a header.
   */
  default Map<AssetId<?>, Long> estimate(AssetId<T> id) throws Exception {
    Optional<Path> file = id.file();
    return file.isPresent() ? Map.of(id, Files.size(file.get())) : Map.of();
  }
}
