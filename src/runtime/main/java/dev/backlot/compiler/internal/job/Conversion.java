package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import dev.backlot.compiler.internal.worker.Message;
import dev.backlot.compiler.internal.worker.WorkerJob;
import dev.backlot.compiler.resolve.Programs;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** The part of a job that runs another program, or hands a file on to another plug-in. */
final class Conversion implements AutoCloseable {
  private static final int MOST_STEPS = 8;

  private final CompileTask task;
  private final Toolchain tools;
  private final ReferenceLookup lookup;
  private final Path output;
  private int steps;
  private boolean hasTurn;

  Conversion(CompileTask task, Toolchain tools, ReferenceLookup lookup, Path output) {
    this.task = task;
    this.tools = tools;
    this.lookup = lookup;
    this.output = output;
  }

  boolean runsAProgram() {
    return hasTurn;
  }

  /** Finds a program, and waits for the turn to run it. */
  Message.Answer program(String name, Progress progress)
      throws CompileException, InterruptedException {
    lookup.dependOn(tools.inputs().program(task.source(), name));
    Programs programs = tools.inputs().programs;
    Path file = programs.find(name).orElse(null);
    while (file != null && !hasTurn) {
      if (progress.cancelled() || tools.pool().isClosed()) {
        throw JobRun.cancelled();
      }
      hasTurn = programs.turns.tryAcquire(JobRun.POLL_MILLIS, TimeUnit.MILLISECONDS);
    }
    return new Message.Answer(file, null);
  }

  /** Returns the order for the plug-in that takes a converted file. */
  Message.Compile handOn(Path converted) throws CompileException {
    PluginSpec next = tools.plugins().require(converted);
    lookup.dependOn(tools.inputs().plugin(task.source(), next.name()));
    if (++steps > MOST_STEPS || !next.outputExtension().equals(task.plugin().outputExtension())) {
      throw new CompileException(
          CompileException.Reason.FAILED,
          "The %s plug-in handed on %s, which does not lead to a .%s file."
              .formatted(
                  task.plugin().name(), Disk.name(converted), task.plugin().outputExtension()));
    }
    return new Message.Compile(
        next.code(),
        next.className(),
        converted,
        output,
        tools.limits(),
        next.complete(task.arguments()));
  }

  @Override
  public void close() {
    if (hasTurn) {
      tools.inputs().programs.turns.release();
    }
    Disk.deleteTree(WorkerJob.scratchFor(output));
  }
}
