package dev.backlot.asset;

/** Where an asset is on its way. "About to be freed" is not a state, only a count of zero. */
public enum AssetState {
  /** Waiting for a worker. */
  QUEUED,
  /** Its loader is reading. */
  READING,
  /** Read, and waiting for the assets that it needs. */
  WAITING,
  /** Waiting for the pump to finish it. */
  STAGED,
  /** Loaded. It stays so during a reload, and after a reload that fails. */
  READY,
  /** Not loaded, until it is retried or reloaded. */
  FAILED;

  /** Returns whether the load has ended, well or badly. */
  public boolean settled() {
    return this == READY || this == FAILED;
  }
}
