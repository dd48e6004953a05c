package dev.backlot.compiler.internal.build;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.compiler.Build.Outcome;
import dev.backlot.compiler.Build.Status;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.InstalledPlugin;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.internal.job.AssetNaming;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.ReferenceLookup;
import dev.backlot.compiler.internal.job.Toolchain;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.worker.MessageKind;
import dev.backlot.compiler.internal.worker.Wire;
import dev.backlot.compiler.internal.worker.WorkerJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Brings one target's outputs up to date.
 *
 * <p>Its record holds no absolute path and no time, so that a fresh checkout or a moved folder is
 * still up to date: only digests of what was read, and the questions that the plug-in asked. To
 * check it is to ask those again.
 */
public final class BuildStep {
  /** An asset that the output names, and the arguments that the plug-in asks for it. */
  public record Link(Target target, Map<String, String> arguments) {}

  private final Toolchain tools;
  private final OutputFolder out;
  private final Target target;
  private final Function<Path, Target> targetOfLink;
  private final Path sourceFolder;
  private List<Link> links = List.of();

  public BuildStep(
      Toolchain tools, OutputFolder out, Target target, Function<Path, Target> targetOfLink) {
    this.tools = tools;
    this.out = out;
    this.target = target;
    this.targetOfLink = targetOfLink;
    sourceFolder = Disk.parent(target.source());
  }

  /** Returns what the output links, once it has been made. */
  public List<Link> links() {
    return links;
  }

  /** Call on a thread of a fork-join pool, which then also compiles the embedded assets. */
  public Outcome run(Map<String, String> asked, Collection<String> earlierWarnings) {
    List<String> warnings = new ArrayList<>(earlierWarnings);
    try {
      JobRun.checkSource(target.source(), "The file", tools.limits());
      InstalledPlugin plugin =
          target.plugin() == null ? tools.plugins().require(target.source()) : target.plugin();
      CompileTask task =
          new CompileTask(target.source(), plugin, plugin.complete(target.argumentsOver(asked)));
      BuildRecord record =
          out.record(target.output()).filter(old -> stands(old, task)).orElse(null);
      Status status = record == null ? Status.COMPILED : Status.UP_TO_DATE;
      warnings.addAll(record == null ? compile(task) : record.warnings());
      return new Outcome(target.source(), target.output(), status, warnings, null);
    } catch (IOException e) {
      CompileException failure = e instanceof CompileException known ? known : JobRun.unwritable(e);
      return new Outcome(target.source(), target.output(), Status.FAILED, warnings, failure);
    }
  }

  private boolean stands(BuildRecord record, CompileTask task) {
    Names names = new Names();
    ReferenceLookup lookup = new ReferenceLookup(task, tools, names);
    try {
      for (List<String> question : record.questions()) {
        lookup.answer(
            withOrigin(question, from -> Wire.field(sourceFolder.resolve(from).normalize())));
      }
      if (!record.digest().equals(digest(task, lookup, names))
          || !out.holds(record, target.output())) {
        return false;
      }
    } catch (IOException | InvalidPathException e) {
      return false;
    }
    links = names.links;
    return true;
  }

  private List<String> compile(CompileTask task) throws IOException {
    Path draft = out.newDraft();
    try {
      Names names = new Names();
      ReferenceLookup lookup = new ReferenceLookup(task, tools, names);
      Path main = draft.resolve(Disk.name(target.output()));
      List<String> warnings =
          new ArrayList<>(new JobRun(task, tools, lookup, Progress.NONE).run(main).warnings());
      warnings.addAll(compileEmbedded(names, draft));
      Disk.deleteTree(draft.resolve(WorkerJob.EMBEDDED));

      String digest = digest(task, lookup, names);
      // A source that changed under the job may not be the one that the digest describes.
      boolean settled = tools.inputs().isFresh(lookup.inputs());
      List<List<String>> questions =
          lookup.questions().stream()
              .map(
                  question ->
                      withOrigin(question, from -> Disk.portable(sourceFolder, Wire.path(from))))
              .toList();
      out.commit(draft, target.output(), settled ? digest : "", questions, warnings);
      links = names.links;
      return warnings;
    } finally {
      Disk.deleteTree(draft);
    }
  }

  private List<String> compileEmbedded(Names names, Path draft) throws IOException {
    List<Embedded> jobs = new ArrayList<>();
    for (Map.Entry<String, CompileTask> asset : names.embedded.entrySet()) {
      CompileTask task = asset.getValue();
      Path output = draft.resolve(asset.getKey());
      Files.createDirectories(Disk.parent(output));
      jobs.add(
          new Embedded(
              new CompileTask(draft.resolve(task.source()), task.plugin(), task.arguments()),
              output));
    }
    ForkJoinTask.invokeAll(jobs.stream().map(ForkJoinTask::adapt).toList());
    List<String> warnings = new ArrayList<>();
    for (Embedded job : jobs) {
      String prefix = "Its embedded " + Disk.name(job.task.source()) + ": ";
      CompileException failure = job.failure;
      if (failure != null) {
        throw new CompileException(failure.reason(), prefix + failure.getMessage())
            .withDetail(failure.detail());
      }
      job.warnings.forEach(warning -> warnings.add(prefix + warning));
    }
    return warnings;
  }

  /** Sums up everything that decides the output's bytes. */
  private String digest(CompileTask task, ReferenceLookup lookup, Names names) throws IOException {
    List<String> parts = new ArrayList<>(task.recipe(tools.limits()));
    for (Input input : lookup.inputs()) {
      if (input.kind() == Input.Kind.CONTENTS) {
        parts.add(Digest.of(input.path()));
      }
    }
    for (String answer : lookup.answers()) {
      parts.add(
          answer.startsWith("file:/") ? Disk.portable(sourceFolder, Wire.path(answer)) : answer);
    }
    names.embedded.values().forEach(inner -> parts.addAll(inner.recipe(tools.limits())));
    return Digest.of(parts);
  }

  /** Returns a question with the file that makes its reference written another way. */
  private static List<String> withOrigin(List<String> question, Function<String, String> rewrite) {
    List<String> copy = new ArrayList<>(question);
    if (MessageKind.valueOf(question.get(0)) != MessageKind.EMBED) {
      copy.set(2, rewrite.apply(question.get(2)));
    }
    return copy;
  }

  /** Names other assets by the way from the output to their own compiled files. */
  private final class Names implements AssetNaming {
    final List<Link> links = new ArrayList<>();
    final Map<String, CompileTask> embedded = new LinkedHashMap<>();

    @Override
    public String linked(Path file, Map<String, String> arguments) {
      Target other = targetOfLink.apply(file);
      links.add(new Link(other, arguments));
      return Disk.relative(Disk.parent(out.resolve(target.output())), out.resolve(other.output()));
    }

    @Override
    public String embedded(String besideOutput, Map<String, String> arguments)
        throws CompileException {
      Path raw = Path.of(besideOutput);
      InstalledPlugin plugin = tools.plugins().require(raw);
      String name =
          Disk.name(target.source()) + "." + besideOutput + "." + plugin.outputExtension();
      embedded.put(
          name, new CompileTask(raw, plugin, plugin.complete(target.argumentsOver(arguments))));
      return name;
    }
  }

  /** The job of an asset that was inside the source. */
  private final class Embedded implements Runnable, AssetNaming {
    final CompileTask task;
    final Path output;
    List<String> warnings = List.of();
    @Nullable CompileException failure;

    Embedded(CompileTask task, Path output) {
      this.task = task;
      this.output = output;
    }

    @Override
    public void run() {
      try {
        ReferenceLookup lookup = new ReferenceLookup(task, tools, this);
        warnings = new JobRun(task, tools, lookup, Progress.NONE).run(output).warnings();
      } catch (CompileException e) {
        failure = e;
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
}
