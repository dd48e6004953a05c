package dev.backlot.compiler;

/** What every job needs, whether it is for the cache or for a build. */
record Toolchain(Plugins plugins, Inputs inputs, WorkerPool pool, Limits limits) {}
