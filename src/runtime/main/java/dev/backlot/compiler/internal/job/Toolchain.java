package dev.backlot.compiler.internal.job;

import dev.backlot.compiler.Limits;
import dev.backlot.compiler.internal.plugin.Plugins;
import dev.backlot.compiler.internal.remote.SharedCache;
import dev.backlot.compiler.internal.resolve.InputStamps;
import dev.backlot.compiler.internal.worker.WorkerPool;

/** What every job needs, whether it is for the cache or for a build. */
public record Toolchain(
    Plugins plugins, InputStamps inputs, WorkerPool pool, Limits limits, SharedCache shared) {}
