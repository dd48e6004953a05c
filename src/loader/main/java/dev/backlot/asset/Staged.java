package dev.backlot.asset;

/**
 * What a read leaves for the main thread.
 *
 * @param <T> the class of the value that it makes
 */
@FunctionalInterface
public interface Staged<T> extends AutoCloseable {
  /**
   * Makes the value, at most once. The dependencies that the read needed have settled. Whatever it
   * throws fails the asset.
   */
  T finish() throws Exception;

  /** Frees the staging data, exactly once: after {@link #finish}, or in its place. */
  @Override
  default void close() {}
}
