package dev.backlot.compiler.internal.build;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import dev.backlot.base.FileStamp;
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
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.SharedJob;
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
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Brings one target's outputs up to date. */
public final class BuildStep {
  /**
   * An asset that the output names, and the arguments that the plug-in asks for it.
   *
   * @param from the home of the target that names it
   */
  public record Link(Target target, Map<String, String> arguments, Path from) {}

  private final Toolchain tools;
  private final OutputFolder out;
  private final Target target;
  private final Function<Path, Target> targetOfLink;
  private final Path sourceFolder;
  private final boolean strict;
  private List<Link> links = List.of();
  private List<Input> inputs = List.of();

  /** The inputs of the record that stands, with the times that they have now. */
  private List<Input> current = List.of();

  private @Nullable BuildRecord done;

  public BuildStep(
      Toolchain tools,
      OutputFolder out,
      Target target,
      Function<Path, Target> targetOfLink,
      boolean strict) {
    this.strict = strict;
    this.tools = tools;
    this.out = out;
    this.target = target;
    this.targetOfLink = targetOfLink;
    sourceFolder = Disk.parent(target.source());
  }

  /**
   * Returns what the output links. After a failure that is what the last good one links, or else
   * what the source had named by then, which is the same in a survey.
   */
  public List<Link> links() {
    return links;
  }

  /** Returns what it looked at, also if it failed. */
  public List<Input> inputs() {
    return inputs;
  }

  Optional<BuildRecord> record() {
    return Optional.ofNullable(done);
  }

  /** Call on a thread of a fork-join pool, which then also compiles the embedded assets. */
  public Outcome run(Map<String, String> asked, Collection<String> earlierWarnings) {
    List<String> warnings = new ArrayList<>(earlierWarnings);
    try {
      CompileTask task = task(asked);
      BuildRecord record =
          out.record(target.output())
              .filter(old -> out.holds(old, target.output()) && stands(old, task))
              .orElse(null);
      Status status = record == null ? Status.COMPILED : Status.UP_TO_DATE;
      record = record == null ? compile(task) : retimed(record);
      done = record;
      inputs = record.provenance().inputs(target.source());
      checkStrictly(record.doubts(), inputs);
      warnings.addAll(record.warnings());
      return new Outcome(target.source(), target.output(), status, warnings, null);
    } catch (IOException e) {
      CompileException failure = e instanceof CompileException known ? known : JobRun.unwritable(e);
      inputs = failure.inputs();
      links = out.record(target.output()).map(this::linksOf).orElse(links);
      return new Outcome(target.source(), target.output(), Status.FAILED, warnings, failure);
    }
  }

  /**
   * Learns only what the output would link, for a shard that does not write it.
   *
   * @return the images of the textures that it embeds; none if it fails
   */
  public Collection<String> survey(Map<String, String> asked) {
    try {
      CompileTask task = task(asked);
      BuildRecord record =
          out.surveyed(target.output()).filter(old -> stands(old, task)).orElse(null);
      record = record == null ? surveyAfresh(task) : record;
      checkStrictly(record.doubts(), List.of());
      return record.images().values();
    } catch (IOException itsOwnShardWillSayWhy) {
      return List.of();
    }
  }

  /**
   * Takes in the times of files that were only touched, as by a fresh checkout, to hash them no
   * more.
   */
  private BuildRecord retimed(BuildRecord record) throws IOException {
    return current.equals(record.provenance().inputs(target.source()))
        ? record
        : out.keep(
            record.with(Provenance.of(target.source(), record.provenance().arguments(), current)));
  }

  private List<Link> linksOf(BuildRecord record) {
    Names names = new Names();
    for (BuildRecord.Link link : record.links()) {
      Path file = sourceFolder.resolve(link.file()).normalize();
      if (Location.isFile(file)) {
        names.linked(file, link.arguments());
      }
    }
    return names.links;
  }

  private BuildRecord surveyAfresh(CompileTask task) throws IOException {
    Path draft = out.newDraft();
    try {
      Names names = new Names();
      links = names.links;
      SharedJob.Survey survey = job(task, names).survey(draft.resolve(Disk.name(target.output())));
      return out.keepSurvey(
          describe(
              task,
              survey.job(),
              names,
              List.of(),
              inner -> survey.embedded().getOrDefault(Disk.slashed(inner), FileStamp.ABSENT)));
    } finally {
      out.release(draft);
    }
  }

  private CompileTask task(Map<String, String> asked) throws CompileException {
    if (target.plugin() == null) {
      // A file that is not there is worse than one that no plug-in takes.
      JobRun.checkSource(target.source(), "The file", tools.limits());
    }
    PluginSpec plugin =
        target.plugin() == null ? tools.plugins().require(target.source()) : target.plugin();
    if (target.listed()) {
      JobRun.checkReach(target.source(), tools.inputs());
    }
    return CompileTask.of(target.source(), plugin, target.argumentsOver(asked)).withinReach();
  }

  private SharedJob job(CompileTask task, AssetNaming naming) {
    return new SharedJob(task, tools, naming, Progress.NONE, FileDigests.UNKEPT);
  }

  private void checkStrictly(List<String> doubts, List<Input> read) throws CompileException {
    if (strict && !doubts.isEmpty()) {
      throw new CompileException(Reason.NOT_FOUND, String.join(" ", doubts), read, List.of(), "");
    }
  }

  private List<String> doubts(List<Reference> references) {
    List<String> doubts = new ArrayList<>();
    for (Reference reference : references) {
      Path found = reference.found();
      if (found == null) {
        doubts.add(MissingFiles.warning(reference));
      } else if (reference.guessed()) {
        doubts.add(
            "\"%s\" is not there, and was guessed to be \"%s\"."
                .formatted(reference.written(), Disk.portable(sourceFolder, found)));
      }
    }
    return doubts;
  }

  private boolean stands(BuildRecord record, CompileTask task) {
    Names names = new Names();
    try {
      for (BuildRecord.Link link : record.links()) {
        names.linked(sourceFolder.resolve(link.file()).normalize(), link.arguments());
      }
      Provenance was = record.provenance();
      if (!names.recorded.equals(record.links())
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

  private BuildRecord compile(CompileTask task) throws IOException {
    Path draft = out.newDraft();
    try {
      Names names = new Names();
      links = names.links;
      Compiled job = job(task, names).fetchOrRun(draft.resolve(Disk.name(target.output())));
      checkStrictly(doubts(job.references()), job.inputs());
      List<String> warnings = new ArrayList<>(job.warnings());
      warnings.addAll(EmbeddedJob.runAll(names.embedded, draft, tools, out));
      BuildRecord record =
          describe(
              task,
              job,
              names,
              warnings,
              inner ->
                  new FileStamp(
                      Files.size(draft.resolve(inner)), Digest.of(draft.resolve(inner)), ""));
      Disk.deleteTree(draft.resolve(WorkerJob.EMBEDDED));
      out.protect(job.inputs());
      return out.commit(draft, record);
    } finally {
      out.release(draft);
    }
  }

  private interface Stamps {
    FileStamp of(Path embedded) throws IOException;
  }

  /** Returns a job's record, as yet without its files. */
  private BuildRecord describe(
      CompileTask task, Compiled job, Names names, List<String> warnings, Stamps stamps)
      throws IOException {
    List<Input> read =
        new ArrayList<>(InputStamps.withDigests(job.inputs(), FileDigests.UNKEPT::of));
    Map<String, String> images = new TreeMap<>();
    if (target.isTexture()) {
      images.put(
          Disk.name(target.output()), SharedTextures.idOf(FileStamp.parse(read.get(0).stamp())));
    }
    List<String> embedded = new ArrayList<>();
    for (Map.Entry<String, CompileTask> inner : names.embedded.entrySet()) {
      Path source = inner.getValue().source();
      if (inner.getKey().endsWith("." + TextureFile.EXTENSION)) {
        images.put(inner.getKey(), SharedTextures.idOf(stamps.of(source)));
      }
      embedded.add(Disk.name(source));
      read.add(
          tools.inputs().plugin(sourceFolder.resolve(source), inner.getValue().plugin().name()));
    }
    return new BuildRecord(
        Disk.slashed(target.output()),
        Provenance.of(target.source(), arguments(task, embedded), read),
        names.recorded,
        embedded,
        warnings,
        doubts(job.references()),
        images,
        List.of());
  }

  /** Returns the task's arguments, and those of the user's that reach what its source embeds. */
  private Map<String, String> arguments(CompileTask task, List<String> embedded)
      throws CompileException {
    Map<String, String> all = new TreeMap<>(task.arguments());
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
    final List<Link> links = new ArrayList<>();
    final List<BuildRecord.Link> recorded = new ArrayList<>();
    final Map<String, CompileTask> embedded = new LinkedHashMap<>();

    @Override
    public void forget() {
      links.clear();
      recorded.clear();
      embedded.clear();
    }

    @Override
    public String linked(Path file, Map<String, String> arguments) {
      Target other = targetOfLink.apply(file);
      links.add(new Link(other, arguments, target.home()));
      String name =
          Disk.relative(Disk.parent(out.resolve(target.output())), out.resolve(other.output()));
      recorded.add(new BuildRecord.Link(Disk.portable(sourceFolder, file), arguments, name));
      return name;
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
