package dev.backlot.asset;

/**
 * What a read leaves for the main thread.
 *
 * @param <T> the class of the value that it makes
 */
@FunctionalInterface
public interface Staged<T> extends AutoCloseable {
  /**
   * Does a short part of the main thread's work, such as uploading a megabyte, and returns how much
   * of it is done. The pump calls it, over as many frames as its budget needs, until that is 1;
   * then comes {@link #finish}. Whatever it throws fails the asset.
   */
  default double advance() throws Exception {
    return 1;
  }

  /**
   * Makes the value, at most once. The dependencies that the read needed have settled. Whatever it
   * throws fails the asset.
   */
  T finish() throws Exception;

  /** Frees the staging data, exactly once: after {@link #finish}, or in its place. */
  @Override
  default void close() {}
}
