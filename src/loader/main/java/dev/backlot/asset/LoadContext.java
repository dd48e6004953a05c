package dev.backlot.asset;

import java.nio.file.Path;

/**
 * A loader's view of one read. Any thread may use it until the read returns.
 *
 * @param <T> the class of the value being loaded
 */
public sealed interface LoadContext<T> permits Attempt {
  /** Returns the asset to read. */
  AssetId<T> id();

  /**
   * Returns the asset's file.
   *
   * @throws LoadException if the asset has a name and no file
   */
  Path file() throws LoadException;

  /** Returns whether {@link Assets#reload} asked for this read, which should then skip caches. */
  boolean isReload();

  /** Reports what is being done and how much of the read is done, from 0 to 1. It never falls. */
  void progress(String stage, double fraction);

  /** Logs something that the asset lacks, though it loads. */
  void warn(String message);

  /** Returns whether the result is no longer wanted. A long read should ask now and then. */
  boolean isCancelled();

  /**
   * Runs a quick action if the read is cancelled: at once if it has been, and never after it has
   * returned. A read that blocks can pass {@code Thread.currentThread()::interrupt}. Workers are
   * otherwise interrupted only when the loader closes, because an interrupt closes file channels.
   */
  void onCancel(Runnable action);

  /** Asks for another asset, which will have settled before this one's finish. Does not block. */
  <D> Dependency<D> need(AssetId<D> id);

  /** Needs a file by its path from this file's folder, with either kind of slash. */
  default <D> Dependency<D> need(AssetType<D> type, String relativePath) throws LoadException {
    return need(type.file(file().resolveSibling(relativePath.replace('\\', '/'))));
  }

  /** Asks for another asset, which may arrive after this one is ready. Does not block. */
  <D> Dependency<D> stream(AssetId<D> id);

  /**
   * Offers a cheap form of the asset, to be shown in place of the placeholder. It is closed without
   * being finished if something better is there first.
   */
  void standIn(Staged<T> standIn);
}
