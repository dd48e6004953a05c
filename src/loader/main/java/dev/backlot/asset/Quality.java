package dev.backlot.asset;

/** Which kind of value a handle gives. */
public enum Quality {
  /** None: the loader has no placeholder. */
  NONE,
  /** What {@link Loader#prepare} made. */
  PLACEHOLDER,
  /** What the loader gave to {@link LoadContext#standIn}. */
  STAND_IN,
  /** The asset itself. */
  REAL
}
