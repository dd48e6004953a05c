package dev.backlot.compiler.internal.job;

import dev.backlot.compiler.Limits;
import dev.backlot.compiler.internal.plugin.Plugins;
import dev.backlot.compiler.internal.remote.SharedCache;
import dev.backlot.compiler.internal.worker.WorkerPool;
import dev.backlot.compiler.resolve.InputStamps;
import java.util.concurrent.Semaphore;

/**
 * What every job needs, whether it is for the cache or for a build.
 *
 * @param turns a job holds one while it has a worker, and none while it is being fetched
 */
public record Toolchain(
    Plugins plugins,
    InputStamps inputs,
    WorkerPool pool,
    Limits limits,
    SharedCache shared,
    Semaphore turns) {
  public Toolchain with(Semaphore others) {
    return new Toolchain(plugins, inputs, pool, limits, shared, others);
  }
}
