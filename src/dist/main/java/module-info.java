/** The name that the first release had on a module path. */
module backlot {
  requires transitive dev.backlot.runtime;
}
