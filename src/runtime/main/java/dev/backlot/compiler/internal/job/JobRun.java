package dev.backlot.compiler.internal.job;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.FileStamp;
import dev.backlot.base.Location;
import dev.backlot.base.LockedFiles;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import dev.backlot.compiler.internal.worker.Message;
import dev.backlot.compiler.internal.worker.ResidentMemory;
import dev.backlot.compiler.internal.worker.Worker;
import dev.backlot.compiler.internal.worker.WorkerPool;
import dev.backlot.compiler.resolve.InputStamps;
import dev.backlot.compiler.resolve.MissingFiles;
import dev.backlot.compiler.resolve.Reach;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** One job, seen from the compiler: it answers the worker, watches over it and keeps the record. */
public final class JobRun {
  public static final long POLL_MILLIS = 25;

  /** A cancelled job that is this near its end costs less than a new worker would. */
  private static final long GRACE_MILLIS = 250;

  private static final int MOST_WARNINGS = 200;

  private final CompileTask task;
  private final Toolchain tools;
  private final Limits limits;
  private final WorkerPool pool;
  private final ReferenceLookup lookup;
  private final Progress progress;
  private final Set<String> warnings = new LinkedHashSet<>();
  private long nextMemoryCheck = ResidentMemory.PERIOD_MILLIS;
  private long cancelledAt = -1;
  private long millis;

  JobRun(CompileTask task, Toolchain tools, AssetNaming naming, Progress progress) {
    this.task = task;
    this.tools = tools;
    this.limits = tools.limits();
    this.pool = tools.pool();
    this.lookup = new ReferenceLookup(task, tools, naming);
    this.progress = progress;
  }

  public static CompileException unwritable(IOException cause) {
    return new CompileException(
        Reason.FAILED,
        cause instanceof Destination.InTheWay
            ? cause.getMessage() + " Give --overwrite to replace it."
            : "The output could not be written: "
                + Disk.explain(cause).replaceFirst("\\.$", "")
                + ".");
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
      attributes = Location.attributes(file);
    } catch (ZipException e) {
      throw new CompileException(Reason.DAMAGED, "" + e.getMessage());
    } catch (IOException e) {
      throw new CompileException(
          Reason.NOT_FOUND,
          subject
              + (e instanceof NoSuchFileException ? " does not exist." : " cannot be reached."));
    }
    if (!attributes.isRegularFile()) {
      throw new CompileException(
          Reason.UNSUPPORTED, subject + " is a folder, a device or a pipe, not an ordinary file.");
    }
    if (LockedFiles.isLocked(file)) {
      throw locked(file);
    }
    if (!Files.isReadable(Location.archiveOf(file).orElse(file))) {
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

  /** Refuses a file, other than a model, that only a model or a link has led to. */
  public static void checkReach(Path file, InputStamps inputs) throws CompileException {
    if (!inputs.isModel(file) && !inputs.reach.mayHandOn(file)) {
      throw new CompileException(Reason.NOT_FOUND, Reach.refusal(file));
    }
  }

  /** Returns how long the job took, once it had its turn. */
  long millis() {
    return millis;
  }

  List<Exchange> exchanges() {
    return lookup.exchanges();
  }

  /** Has a worker write the outputs, the main one at this path. */
  Compiled run(Path output) throws CompileException {
    tools.turns().acquireUninterruptibly();
    long start = System.nanoTime();
    try {
      return runInTurn(output);
    } finally {
      millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
      tools.turns().release();
    }
  }

  private Compiled runInTurn(Path output) throws CompileException {
    // Beside the output's draft folder, where what a kill leaves is cleared away.
    try (UnpackedFiles files =
            new UnpackedFiles(Path.of(Disk.parent(output) + "-unpacked"), progress);
        Conversion conversion = new Conversion(task, tools, lookup, output)) {
      long bytes = checkSource(task.source(), "The file", limits);
      if (progress.cancelled()) {
        throw cancelled();
      }
      Path source = files.onDisk(task.source());
      Worker worker = pool.take(Worker.Grade.forSource(bytes));
      boolean sound = false;
      try {
        PluginSpec plugin = task.plugin();
        worker.send(
            new Message.Compile(
                plugin.code(), plugin.className(), source, output, limits, task.arguments()));
        Message.Ending ending = converse(worker, files, conversion);
        if (ending instanceof Message.Exited) {
          throw pool.isClosed() ? cancelled() : crash(worker);
        }
        String noise = worker.takeNoise();
        if (ending instanceof Message.Failed failed) {
          sound = failed.sound();
          throw new CompileException(
              failed.reason(), failed.message(), List.of(), List.of(), failed.trace() + noise);
        }
        sound = true;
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
          warn(MissingFiles.warning(reference));
        }
      }
      whyNamesDiffer(task.source(), lookup.references()).ifPresent(this::warn);
      return new Compiled(output, List.copyOf(warnings), lookup.references(), lookup.inputs());
    } catch (CompileException e) {
      throw withInputs(e, lookup.inputs(), lookup.references());
    }
  }

  private static Optional<String> whyNamesDiffer(Path source, List<Reference> references) {
    return references.stream()
                .anyMatch(
                    reference ->
                        reference.found() == null && !reference.written().matches("\\p{ASCII}*"))
            && Location.isAmongOldNames(source)
        ? Optional.of(
            "The names in this zip are in an old code page, not UTF-8, so they may not match. Unpack it with a program that lets you choose the encoding.")
        : Optional.empty();
  }

  /** Completes a failure. If a file is or was locked, that is its cause, and it lasts as long. */
  public static CompileException withInputs(
      CompileException failure, List<Input> inputs, List<Reference> references) {
    CompileException cause =
        inputs.stream()
            .filter(
                input ->
                    input.kind() == Input.Kind.CONTENTS && failure.reason() != Reason.CANCELLED)
            .map(Input::path)
            .filter(LockedFiles::isLocked)
            .findFirst()
            .map(JobRun::locked)
            .orElse(failure);
    String leftOut =
        references.stream()
            .filter(reference -> reference.found() == null && reference.outside() != null)
            .map(reference -> " " + MissingFiles.warning(reference))
            .collect(Collectors.joining());
    return new CompileException(
        cause.reason(),
        cause.getMessage()
            + leftOut
            + inputs.stream()
                .findFirst()
                .flatMap(source -> whyNamesDiffer(source.path(), references))
                .map(why -> " " + why)
                .orElse(""),
        Stream.concat(inputs.stream(), cause.inputs().stream()).toList(),
        references,
        cause.detail());
  }

  private static CompileException locked(Path file) {
    return new CompileException(
        Reason.FAILED,
        LockedFiles.reason(file),
        List.of(new Input(Input.Kind.CONTENTS, file, FileStamp.LOCKED.text())),
        List.of(),
        "");
  }

  /** What a long job leaves in its worker must not count against the next one. */
  private boolean isBloated(Worker worker) {
    return nextMemoryCheck > 10 * ResidentMemory.PERIOD_MILLIS
        && worker.residentBytes() > limits.workerBytes() / 4;
  }

  /** Returns the message that ends the job. */
  private Message.Ending converse(Worker worker, UnpackedFiles files, Conversion conversion)
      throws CompileException {
    long start = System.nanoTime();
    try {
      while (true) {
        Message message = worker.receive(POLL_MILLIS);
        if (message instanceof Message.Ending ending) {
          return ending;
        } else if (message instanceof Message.Question question) {
          worker.send(lookup.answer(question, files));
        } else if (message instanceof Message.Program program) {
          long asked = System.nanoTime();
          worker.send(conversion.program(program.name(), progress));
          start += System.nanoTime() - asked;
        } else if (message instanceof Message.Convert convert) {
          worker.send(conversion.handOn(convert.file()));
        } else if (message instanceof Message.Working working) {
          progress.report(working.stage(), working.fraction());
        } else if (message instanceof Message.Warning warning) {
          warn(warning.text());
        } else if (message instanceof Message.Hashed hashed) {
          lookup.learn(files.origin(hashed.file()), hashed.digest());
        }
        watch(
            worker,
            conversion.runsAProgram(),
            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw cancelled();
    }
  }

  private void watch(Worker worker, boolean withChildren, long millis) throws CompileException {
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
      nextMemoryCheck = millis + ResidentMemory.PERIOD_MILLIS * (withChildren ? 4 : 1);
      if (worker.residentBytes() + (withChildren ? worker.descendantBytes() : 0)
          > limits.workerBytes()) {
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
    return new CompileException(Reason.FAILED, message, List.of(), List.of(), noise);
  }
}
