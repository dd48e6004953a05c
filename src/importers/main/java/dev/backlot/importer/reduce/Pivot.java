package dev.backlot.importer.reduce;

/** Where a model's origin is put. */
public enum Pivot {
  KEEP,
  /** In the middle of its box's floor. */
  BOTTOM,
  CENTRE
}
