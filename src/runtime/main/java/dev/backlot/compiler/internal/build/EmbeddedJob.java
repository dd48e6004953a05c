package dev.backlot.compiler.internal.build;

import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import dev.backlot.base.LockedFiles;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.internal.job.AssetNaming;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.SharedJob;
import dev.backlot.compiler.internal.job.Toolchain;
import dev.backlot.compiler.internal.plugin.CompileTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** The job of an asset that was inside the source. */
final class EmbeddedJob implements Runnable, AssetNaming {
  private final Toolchain tools;
  private final OutputFolder out;
  private final CompileTask task;
  private final Path output;
  private List<String> warnings = List.of();
  private @Nullable CompileException failure;

  private EmbeddedJob(Toolchain tools, OutputFolder out, CompileTask task, Path output) {
    this.tools = tools;
    this.out = out;
    this.task = task;
    this.output = output;
  }

  /** Compiles each into its model's draft, under its name there, and returns their warnings. */
  static List<String> runAll(
      Map<String, CompileTask> assets, Path draft, Toolchain tools, OutputFolder out)
      throws IOException {
    List<EmbeddedJob> jobs = new ArrayList<>();
    for (Map.Entry<String, CompileTask> asset : assets.entrySet()) {
      CompileTask task = asset.getValue();
      Path output = draft.resolve(asset.getKey());
      Files.createDirectories(Disk.parent(output));
      jobs.add(
          new EmbeddedJob(
              tools,
              out,
              new CompileTask(draft.resolve(task.source()), task.plugin(), task.arguments(), true),
              output));
    }
    ForkJoinTask.invokeAll(jobs.stream().map(ForkJoinTask::adapt).toList());
    List<String> warnings = new ArrayList<>();
    for (EmbeddedJob job : jobs) {
      String prefix = "Its embedded " + Disk.name(job.task.source()) + ": ";
      CompileException failure = job.failure;
      if (failure != null) {
        throw new CompileException(
            failure.reason(),
            prefix + failure.getMessage(),
            List.of(),
            List.of(),
            failure.detail());
      }
      job.warnings.forEach(warning -> warnings.add(prefix + warning));
    }
    return warnings;
  }

  @Override
  public void run() {
    try {
      // A job has a folder to itself.
      Path own = out.newDraft();
      try {
        warnings =
            new SharedJob(task, tools, this, Progress.NONE, FileDigests.UNKEPT)
                .fetchOrRun(own.resolve(Disk.name(output)))
                .warnings();
        for (Path file : Disk.list(own)) {
          LockedFiles.move(file, output.resolveSibling(Disk.name(file)));
        }
      } finally {
        out.release(own);
      }
    } catch (IOException e) {
      failure = e instanceof CompileException known ? known : JobRun.unwritable(e);
    }
  }

  @Override
  public String linked(Path file, Map<String, String> arguments) throws CompileException {
    throw nested();
  }

  @Override
  public String embedded(String besideOutput, Map<String, String> arguments)
      throws CompileException {
    throw nested();
  }

  private static CompileException nested() {
    return new CompileException(
        Reason.UNSUPPORTED, "An embedded asset cannot bring other assets into a build.");
  }
}
