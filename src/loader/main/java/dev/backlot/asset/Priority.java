package dev.backlot.asset;

/**
 * How soon a load starts. An asset has the highest priority of its handles, and passes it on to its
 * dependencies. Loads of one priority start in the order of their requests, dependencies first.
 */
public enum Priority {
  LOW,
  NORMAL,
  HIGH,
  /** Also served by one extra thread that takes nothing else, and not stopped by a pause. */
  URGENT
}
