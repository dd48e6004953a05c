package dev.backlot.compiler.internal.build;

import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import dev.backlot.base.Location;
import dev.backlot.compiler.Build.Outcome;
import dev.backlot.compiler.Build.Status;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Plugin;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.internal.job.AssetNaming;
import dev.backlot.compiler.internal.job.Exchange;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.OutputFile;
import dev.backlot.compiler.internal.job.SharedJob;
import dev.backlot.compiler.internal.job.StoredResult;
import dev.backlot.compiler.internal.job.Toolchain;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import dev.backlot.compiler.internal.worker.WorkerJob;
import dev.backlot.compiler.resolve.InputStamps;
import dev.backlot.compiler.resolve.MissingFiles;
import dev.backlot.compiler.resolve.Provenance;
import dev.backlot.format.TextureFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Brings one target's outputs up to date. */
public final class BuildStep {
  /** Stands among a record's arguments if the output is an alias. */
  private static final String SHARED = " shared";

  private final Toolchain tools;
  private final OutputFolder out;
  private final SharedTextures shared;
  private final Target target;
  private final Function<Path, Target> targetOfLink;
  private final Path sourceFolder;
  private final boolean strict;
  private List<Target> links = List.of();
  private List<Input> inputs = List.of();

  /** The inputs of the record that is valid, with the times that they have now. */
  private List<Input> current = List.of();

  public BuildStep(
      Toolchain tools,
      OutputFolder out,
      SharedTextures shared,
      Target target,
      Function<Path, Target> targetOfLink,
      boolean strict) {
    this.strict = strict;
    this.tools = tools;
    this.out = out;
    this.shared = shared;
    this.target = target;
    this.targetOfLink = targetOfLink;
    sourceFolder = Disk.parent(target.source());
  }

  /**
   * Returns what the output links. After a failure that is what the last good one links, or else
   * what the source had named by then.
   */
  public List<Target> links() {
    return links;
  }

  /** Returns what it looked at, also if it failed. */
  public List<Input> inputs() {
    return inputs;
  }

  /** Call on a thread of a fork-join pool, which then also compiles the embedded assets. */
  public Outcome run() {
    try {
      CompileTask task = task();
      StoredResult record =
          out.record(target.output())
              .filter(old -> out.holds(old, target.output()) && isValid(old, task))
              .orElse(null);
      Status status = record == null ? Status.COMPILED : Status.UP_TO_DATE;
      record = record == null ? compile(task) : retimed(record);
      inputs = record.provenance().inputs(target.source());
      checkStrictly(record.references(), inputs);
      return new Outcome(target.source(), target.output(), status, record.warnings(), null);
    } catch (IOException e) {
      CompileException failure = e instanceof CompileException known ? known : JobRun.unwritable(e);
      inputs = failure.inputs();
      links = out.record(target.output()).map(this::linksOf).orElse(links);
      return new Outcome(target.source(), target.output(), Status.FAILED, List.of(), failure);
    }
  }

  /**
   * Takes in the times of files that were only touched, as by a fresh checkout, to hash them no
   * more.
   */
  private StoredResult retimed(StoredResult record) throws IOException {
    return current.equals(record.provenance().inputs(target.source()))
        ? record
        : out.keep(
            record.with(Provenance.of(target.source(), record.provenance().arguments(), current)));
  }

  private List<Target> linksOf(StoredResult record) {
    Names names = new Names();
    for (Exchange link : record.links()) {
      Path file = sourceFolder.resolve(link.found()).normalize();
      if (Location.isFile(file)) {
        names.linked(file, link.arguments());
      }
    }
    return names.links;
  }

  private CompileTask task() throws CompileException {
    if (target.plugin() == null) {
      // A file that is not there is worse than one that no plug-in takes.
      JobRun.checkSource(target.source(), "The file", tools.limits());
    }
    PluginSpec plugin =
        target.plugin() == null ? tools.plugins().require(target.source()) : target.plugin();
    if (target.listed()) {
      JobRun.checkReach(target.source(), tools.inputs());
    }
    return CompileTask.of(target.source(), plugin, target.argumentsOver(target.asked()))
        .withinReach();
  }

  private void checkStrictly(List<Reference> doubtful, List<Input> read) throws CompileException {
    if (strict && !doubtful.isEmpty()) {
      throw new CompileException(
          Reason.NOT_FOUND,
          doubtful.stream()
              .map(
                  reference ->
                      reference.found() == null
                          ? MissingFiles.warning(reference)
                          : "\"%s\" is not there, and was guessed to be \"%s\"."
                              .formatted(reference.written(), Disk.slashed(reference.found())))
              .collect(Collectors.joining(" ")),
          read,
          List.of(),
          "");
    }
  }

  /**
   * Returns the references that are missing or guessed, with paths that mean the same in any
   * checkout.
   */
  private List<Reference> doubtful(List<Reference> references) {
    return references.stream()
        .filter(reference -> reference.found() == null || reference.guessed())
        .map(
            reference ->
                new Reference(
                    reference.written(),
                    reference.kind(),
                    reference.found() == null
                        ? null
                        : Path.of(Disk.portable(sourceFolder, reference.found())),
                    reference.guessed(),
                    reference.outside(),
                    List.of()))
        .toList();
  }

  private boolean isValid(StoredResult record, CompileTask task) {
    Names names = new Names();
    try {
      Provenance was = record.provenance();
      if (!record.links().stream()
              .allMatch(
                  link ->
                      link.name()
                          .equals(
                              names.linked(
                                  sourceFolder.resolve(link.found()).normalize(),
                                  link.arguments())))
          || !was.arguments().equals(arguments(task, record.embedded()))) {
        return false;
      }
      current =
          tools
              .inputs()
              .confirmed(was.inputs(target.source()), FileDigests.UNKEPT)
              .orElse(List.of());
    } catch (IOException | InvalidPathException e) {
      return false;
    }
    links = current.isEmpty() ? List.of() : names.links;
    return !current.isEmpty();
  }

  private StoredResult compile(CompileTask task) throws IOException {
    Path draft = out.newDraft();
    try {
      Names names = new Names();
      links = names.links;
      String name = Disk.name(target.output());
      SharedJob run = new SharedJob(task, tools, names, Progress.NONE, FileDigests.UNKEPT);
      Compiled job = run.fetchOrRun(draft.resolve(name));
      List<Reference> doubtful = doubtful(job.references());
      checkStrictly(doubtful, job.inputs());
      List<String> warnings = new ArrayList<>(job.warnings());
      warnings.addAll(EmbeddedJob.runAll(names.embedded, draft, tools, out));
      List<Input> read =
          new ArrayList<>(InputStamps.withDigests(job.inputs(), FileDigests.UNKEPT::of));
      names
          .embedded
          .values()
          .forEach(
              inner ->
                  read.add(
                      tools
                          .inputs()
                          .plugin(sourceFolder.resolve(inner.source()), inner.plugin().name())));
      if (Files.exists(draft.resolve(WorkerJob.EMBEDDED))) {
        Disk.deleteTree(draft.resolve(WorkerJob.EMBEDDED));
      }
      out.protect(job.inputs());
      List<OutputFile> stored = new ArrayList<>();
      for (String texture : shared.takes(target) ? Set.of(name) : names.embedded.keySet()) {
        if (texture.endsWith("." + TextureFile.EXTENSION)) {
          shared
              .store(draft, texture, Disk.parent(out.resolve(target.output())))
              .ifPresent(stored::add);
        }
      }
      Provenance provenance =
          Provenance.of(
              target.source(),
              arguments(
                  task,
                  names.embedded.values().stream()
                      .map(inner -> Disk.name(inner.source()))
                      .toList()),
              read);
      return out.commit(
          draft,
          new StoredResult(
              Disk.slashed(target.output()),
              provenance,
              run.exchanges(),
              doubtful,
              warnings,
              stored,
              0));
    } finally {
      out.release(draft);
    }
  }

  /** Returns the task's arguments, and those of the user's that reach what its source embeds. */
  private Map<String, String> arguments(CompileTask task, List<String> embedded)
      throws CompileException {
    Map<String, String> all = new TreeMap<>(task.arguments());
    if (shared.takes(target)) {
      all.put(SHARED, "");
    }
    for (String name : embedded) {
      PluginSpec plugin = tools.plugins().require(Path.of(name));
      for (Plugin.Argument argument : plugin.arguments()) {
        Optional.ofNullable(target.arguments().get(argument.name()))
            .ifPresent(value -> all.put(plugin.name() + " " + argument.name(), value));
      }
    }
    return all;
  }

  /** Names other assets by the way from the output to their own compiled files. */
  private final class Names implements AssetNaming {
    final List<Target> links = new ArrayList<>();
    final Map<String, CompileTask> embedded = new LinkedHashMap<>();

    @Override
    public void forget() {
      links.clear();
      embedded.clear();
    }

    @Override
    public String linked(Path file, Map<String, String> arguments) {
      Target other = targetOfLink.apply(file).askedFor(arguments);
      links.add(other);
      return Disk.relative(Disk.parent(out.resolve(target.output())), out.resolve(other.output()));
    }

    @Override
    public String embedded(String besideOutput, Map<String, String> arguments)
        throws CompileException {
      Path raw = Path.of(besideOutput);
      PluginSpec plugin = tools.plugins().require(raw);
      String name =
          Disk.name(target.source()) + "." + besideOutput + "." + plugin.outputExtension();
      embedded.put(name, CompileTask.of(raw, plugin, target.argumentsOver(arguments)));
      return name;
    }
  }
}
