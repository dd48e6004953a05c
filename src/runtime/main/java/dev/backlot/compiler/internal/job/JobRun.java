package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.worker.MessageKind;
import dev.backlot.compiler.internal.worker.ResidentMemory;
import dev.backlot.compiler.internal.worker.Worker;
import dev.backlot.compiler.internal.worker.WorkerJob;
import dev.backlot.compiler.internal.worker.WorkerPool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** One job, seen from the compiler: it answers the worker, watches over it and keeps the record. */
public final class JobRun {
  public static final long POLL_MILLIS = 25;

  /** A cancelled job that is this near its end costs less than a new worker would. */
  private static final long GRACE_MILLIS = 250;

  private static final int MOST_WARNINGS = 200;

  private final CompileTask task;
  private final Limits limits;
  private final WorkerPool pool;
  private final ReferenceLookup lookup;
  private final Progress progress;
  private final Set<String> warnings = new LinkedHashSet<>();
  private long nextMemoryCheck = ResidentMemory.PERIOD_MILLIS;
  private long cancelledAt = -1;

  public JobRun(CompileTask task, Toolchain tools, ReferenceLookup lookup, Progress progress) {
    this.task = task;
    this.limits = tools.limits();
    this.pool = tools.pool();
    this.lookup = lookup;
    this.progress = progress;
  }

  public static CompileException unwritable(IOException cause) {
    return new CompileException(
        Reason.FAILED, "The output could not be written: " + Disk.explain(cause) + ".");
  }

  public static CompileException cancelled() {
    return new CompileException(Reason.CANCELLED, "The compile was cancelled.");
  }

  /**
   * Returns the size of a readable, ordinary file within the limit, and refuses all else unopened.
   */
  public static long checkSource(Path file, String subject, Limits limits) throws CompileException {
    BasicFileAttributes attributes;
    try {
      attributes = Files.readAttributes(file, BasicFileAttributes.class);
    } catch (IOException e) {
      throw new CompileException(
          Reason.NOT_FOUND,
          subject + (Files.notExists(file) ? " does not exist." : " cannot be reached."));
    }
    if (!attributes.isRegularFile()) {
      throw new CompileException(
          Reason.UNSUPPORTED, subject + " is a folder, a device or a pipe, not an ordinary file.");
    }
    if (!Files.isReadable(file)) {
      throw new CompileException(
          Reason.NOT_FOUND, subject + " cannot be read: permission was denied.");
    }
    if (attributes.size() > limits.sourceBytes()) {
      throw new CompileException(
          Reason.TOO_LARGE,
          "%s has %,d bytes, more than the limit of %,d."
              .formatted(subject, attributes.size(), limits.sourceBytes()));
    }
    return attributes.size();
  }

  /** Has a worker write the outputs, the main one at this path. */
  public Compiled run(Path output) throws CompileException {
    try {
      long bytes = checkSource(task.source(), "The file", limits);
      if (progress.cancelled()) {
        throw cancelled();
      }
      Worker worker = pool.take(Worker.Grade.forSource(bytes));
      boolean sound = false;
      try {
        worker.send(WorkerJob.order(task, output, limits));
        List<String> last = converse(worker);
        MessageKind verb = MessageKind.valueOf(last.get(0));
        if (verb == MessageKind.EXITED) {
          throw pool.isClosed() ? cancelled() : crash(worker);
        }
        String noise = worker.takeNoise();
        sound = verb == MessageKind.DONE || Boolean.parseBoolean(last.get(4));
        if (verb == MessageKind.FAILED) {
          throw new CompileException(Reason.valueOf(last.get(1)), last.get(2))
              .withDetail(last.get(3) + noise);
        }
      } finally {
        if (!sound || isBloated(worker)) {
          worker.kill();
          worker.awaitExit();
        }
        pool.giveBack(worker);
      }
      if (!Files.isRegularFile(output)) {
        throw new CompileException(
            Reason.FAILED, "The " + task.plugin().name() + " plug-in wrote no output.");
      }
      for (Reference reference : lookup.references()) {
        if (reference.found() == null) {
          warn("\"" + reference.written() + "\" was not found.");
        }
      }
      return new Compiled(output, List.copyOf(warnings), lookup.references(), lookup.inputs());
    } catch (CompileException e) {
      throw e.withInputs(lookup.inputs(), lookup.references());
    }
  }

  /** What a long job leaves in its worker must not count against the next one. */
  private boolean isBloated(Worker worker) {
    return nextMemoryCheck > 10 * ResidentMemory.PERIOD_MILLIS
        && worker.residentBytes() > limits.workerBytes() / 4;
  }

  /** Returns the message that ends the job. */
  private List<String> converse(Worker worker) throws CompileException {
    long start = System.nanoTime();
    try {
      while (true) {
        List<String> message = worker.receive(POLL_MILLIS);
        if (message != null) {
          switch (MessageKind.valueOf(message.get(0))) {
            case FIND, EXISTS, LINK, EMBED ->
                worker.send(List.of(MessageKind.ANSWER.name(), lookup.answer(message)));
            case PROGRESS -> progress.report(message.get(1), Double.parseDouble(message.get(2)));
            case WARN -> warn(message.get(1));
            default -> {
              return message;
            }
          }
        }
        watch(worker, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw cancelled();
    }
  }

  private void watch(Worker worker, long millis) throws CompileException {
    if (cancelledAt < 0 && progress.cancelled()) {
      cancelledAt = millis;
    }
    if (cancelledAt >= 0 && millis - cancelledAt > GRACE_MILLIS) {
      throw cancelled();
    }
    if (millis > limits.jobTime().toMillis()) {
      throw new CompileException(
          Reason.FAILED,
          "Compiling was stopped at the limit of %,d seconds. The decoder may have hung on this file."
              .formatted(limits.jobTime().toSeconds()));
    }
    if (millis >= nextMemoryCheck) {
      nextMemoryCheck = millis + ResidentMemory.PERIOD_MILLIS;
      if (worker.residentBytes() > limits.workerBytes()) {
        throw new CompileException(
            Reason.TOO_LARGE,
            "Compiling was stopped at the memory limit of %,d MiB."
                .formatted(limits.workerBytes() >> 20));
      }
    }
  }

  private void warn(String message) {
    warnings.add(warnings.size() < MOST_WARNINGS ? message : "There are more warnings like these.");
  }

  private static CompileException crash(Worker worker) {
    int status = worker.awaitExit();
    String noise = worker.takeNoise();
    String message;
    if (noise.contains("A fatal error has been detected")
        || status == 128 + 6
        || status == 128 + 11) {
      message = "The decoder crashed on this file, which is probably damaged.";
    } else if (status == 128 + 9 || status == 128 + 15) {
      message = "The worker process was killed, perhaps because memory ran out.";
    } else {
      String words = noise.strip().lines().findFirst().map(line -> ": " + line).orElse(".");
      message = "The worker process ended with status " + status + words;
    }
    return new CompileException(Reason.FAILED, message).withDetail(noise);
  }
}
