package dev.backlot.compiler.internal.worker;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Gives each caller a worker of its own. Spare ones retire, all but the last. */
public final class WorkerPool implements AutoCloseable {
  /** A native heap does not shrink, so an idle worker that holds more than this retires too. */
  private static final long BLOATED_BYTES = 400L << 20;

  private final WorkerClassPath classPath;
  private final ScheduledExecutorService timer;
  private final Duration idleTime;
  private final List<Idle> idle = new ArrayList<>();
  private final Set<Worker> busy = new HashSet<>();
  private boolean sweepPlanned;
  private boolean closed;

  public WorkerPool(WorkerClassPath classPath, ScheduledExecutorService timer, Duration idleTime) {
    this.classPath = classPath;
    this.timer = timer;
    this.idleTime = idleTime;
  }

  public synchronized Worker take(Worker.Grade job) throws CompileException {
    if (closed) {
      throw new CompileException(Reason.CANCELLED, "The compiler is closed.");
    }
    idle.removeIf(spare -> !spare.worker().isAlive());
    int chosen = idle.size() - 1;
    while (chosen >= 0 && !idle.get(chosen).worker().suits(job)) {
      chosen--;
    }
    if (chosen < 0 && !idle.isEmpty()) {
      // The new worker takes its place, so that there are never more workers than callers.
      idle.remove(0).worker().kill();
    }
    Worker worker = chosen < 0 ? start(job) : idle.remove(chosen).worker();
    busy.add(worker);
    return worker;
  }

  public synchronized void giveBack(Worker worker) {
    busy.remove(worker);
    if (!closed && worker.isAlive()) {
      idle.add(new Idle(worker, System.nanoTime()));
      planSweep();
    }
  }

  /** Starts a worker, unless there is one. */
  public synchronized void warmUp() throws CompileException {
    if (busy.isEmpty()) {
      giveBack(take(Worker.Grade.HEAVY));
    }
  }

  public synchronized boolean isClosed() {
    return closed;
  }

  private Worker start(Worker.Grade grade) throws CompileException {
    try {
      return Worker.start(classPath, grade);
    } catch (IOException e) {
      throw new CompileException(
          Reason.FAILED, "A worker process could not be started: " + Disk.explain(e) + ".");
    }
  }

  private void planSweep() {
    if (!sweepPlanned) {
      sweepPlanned = true;
      var unused = timer.schedule(this::sweep, idleTime.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  private synchronized void sweep() {
    sweepPlanned = false;
    while (!idle.isEmpty()) {
      Idle oldest = idle.get(0);
      if (System.nanoTime() - oldest.since() < idleTime.toNanos()) {
        planSweep();
        return;
      }
      if (idle.size() == 1 && oldest.worker().residentBytes() < BLOATED_BYTES) {
        return;
      }
      idle.remove(0).worker().kill();
    }
  }

  @Override
  public void close() {
    List<Worker> all;
    synchronized (this) {
      closed = true;
      all = new ArrayList<>(busy);
      idle.forEach(spare -> all.add(spare.worker()));
      idle.clear();
    }
    all.forEach(Worker::kill);
    all.forEach(Worker::awaitExit);
  }

  private record Idle(Worker worker, long since) {}
}
