package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import dev.backlot.base.FileStamp;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.remote.Blob;
import dev.backlot.compiler.internal.remote.SharedCache;
import dev.backlot.compiler.resolve.InputStamps;
import dev.backlot.compiler.resolve.Provenance;
import dev.backlot.format.ModelFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/**
 * One job, which is fetched if anyone has done it, and is otherwise run and then shared. Another
 * machine's result is valid if its questions about files, asked again here, get the same answers.
 */
public final class SharedJob {
  private final CompileTask task;
  private final Toolchain tools;
  private final SharedCache shared;
  private final AssetNaming naming;
  private final Progress progress;
  private final FileDigests digests;
  private final Map<List<Object>, Optional<String>> hashed = new ConcurrentHashMap<>();

  /** A file up to this size travels inside its record, which saves a request. */
  private static final int SMALL_BYTES = 32 << 10;

  private List<Exchange> exchanges = List.of();

  /** A result that is valid here, with each of its names for other assets beside this machine's. */
  private record Match(Compiled job, Map<String, String> names) {}

  public SharedJob(
      CompileTask task,
      Toolchain tools,
      AssetNaming naming,
      Progress progress,
      FileDigests digests) {
    this.task = task;
    this.tools = tools;
    this.shared = tools.shared();
    this.naming = naming;
    this.progress = progress;
    this.digests = digests;
  }

  /** Writes the outputs into an empty folder, the main one at this path. */
  public Compiled fetchOrRun(Path output) throws CompileException {
    if (shared.isNamed()) {
      Optional<Compiled> fetched = fetch(output);
      shared.count(fetched.isPresent());
      if (fetched.isPresent()) {
        return fetched.get();
      }
    }
    return run(output);
  }

  /** Like {@link #fetchOrRun}, but runs the plug-in whatever the server holds. */
  public Compiled run(Path output) throws CompileException {
    JobRun run = new JobRun(task, tools, naming, progress);
    Compiled job = run.run(output);
    exchanges = run.exchanges();
    shared.earn(run.millis());
    if (shared.takesUploads()
        && tools.inputs().mayShare(job.inputs(), task.plugin().writesModels())) {
      share(job, run.millis());
    }
    return job;
  }

  /** Returns the questions of the job that was run or fetched, with this machine's answers. */
  public List<Exchange> exchanges() {
    return exchanges;
  }

  private Optional<Compiled> fetch(Path output) {
    for (StoredResult result : results()) {
      Optional<Match> match = match(result, output).filter(found -> fits(result, found, output));
      if (match.isPresent() && download(result, match.get(), output)) {
        shared.earn(result.millis());
        return match.map(Match::job);
      }
      naming.forget();
      Disk.list(Disk.parent(output)).forEach(Disk::deleteTree);
    }
    return Optional.empty();
  }

  private List<StoredResult> results() {
    // The very question would tell the server of a private file's digest.
    FileStamp stamp =
        shared.isUp()
                && (task.plugin().writesModels() || tools.inputs().reach.mayHandOn(task.source()))
            ? FileStamp.of(task.source())
            : FileStamp.ABSENT;
    if (stamp.bytes() < 0 || stamp.bytes() > tools.limits().sourceBytes()) {
      return List.of();
    }
    return digest(task.source(), stamp)
        .map(digest -> shared.results(key(digest), StoredResult.class, progress))
        .orElse(List.of());
  }

  private List<Input> withDigests(List<Input> inputs) {
    return InputStamps.withDigests(inputs, this::digest);
  }

  private Optional<String> digest(Path file, FileStamp stamp) {
    return hashed.computeIfAbsent(List.of(file, stamp), key -> digests.of(file, stamp));
  }

  private String key(String digest) {
    String plugin = tools.inputs().plugin(task.source(), task.plugin().name()).stamp();
    return SharedCache.key(plugin + " " + new TreeMap<>(task.arguments()), task.source(), digest);
  }

  private Optional<Match> match(StoredResult result, Path output) {
    ReferenceLookup lookup = new ReferenceLookup(task, tools, naming);
    Map<String, String> names = new HashMap<>();
    List<String> read;
    try {
      read = digests(result.provenance().inputs(task.source()));
      if (!SharedOutputs.areSound(result)) {
        return Optional.empty();
      }
      for (Exchange theirs : result.exchanges()) {
        Exchange ours =
            lookup.ask(theirs.question(Disk.parent(task.source())), UnaryOperator.identity());
        if (!ours.found().equals(theirs.found())) {
          return Optional.empty();
        }
        names.put(theirs.name(), ours.name());
      }
      for (String stamp : stamps(result.provenance().inputs(task.source()), Input.Kind.PLUGIN)) {
        Input tool = tools.inputs().pluginOrProgram(task.source(), stamp);
        if (!tool.stamp().equals(stamp)) {
          return Optional.empty();
        }
        lookup.dependOn(tool);
      }
    } catch (CompileException | IllegalArgumentException e) {
      // Running the job will say why.
      return Optional.empty();
    }
    List<Input> inputs = withDigests(lookup.inputs());
    exchanges = lookup.exchanges();
    return digests(inputs).equals(read)
        ? Optional.of(
            new Match(new Compiled(output, result.warnings(), lookup.references(), inputs), names))
        : Optional.empty();
  }

  /**
   * A build takes only the very bytes that it would write. The cache may rename a model's textures.
   */
  private boolean fits(StoredResult result, Match match, Path output) {
    boolean renames =
        match.names().entrySet().stream().anyMatch(name -> !name.getKey().equals(name.getValue()));
    if (SharedOutputs.mayKnowTheirName(result)) {
      return !renames && result.name().equals(Disk.name(output));
    }
    return !renames
        || (naming.isTiedToThisMachine() && Disk.extension(output).equals(ModelFile.EXTENSION));
  }

  private boolean download(StoredResult result, Match match, Path output) {
    progress.report("Fetching", 0);
    try {
      for (OutputFile file : result.outputs()) {
        Path place = SharedOutputs.place(file.name(), output);
        if (SharedOutputs.isEmbedded(file.name())) {
          Files.createDirectories(Disk.parent(place));
        }
        if (file.checksum().isEmpty()) {
          Files.write(place, file.contents());
        }
        // No job can write more than it may hold.
        else if (file.bytes() > tools.limits().workerBytes()
            || !shared.fetch(new Blob(file.checksum(), file.bytes()), place, progress)) {
          return false;
        }
      }
      Fetched.check(output, match.names());
      return true;
    } catch (IOException | IllegalArgumentException e) {
      // The entry is spoiled.
      return false;
    }
  }

  /**
   * The outputs will move, so the upload has links of its own to them, beside their draft folder.
   */
  private void share(Compiled job, long millis) {
    Path spool = Path.of(Disk.parent(job.output()) + "-" + Disk.uniqueName());
    Map<String, Path> files = SharedOutputs.files(job.output());
    try {
      Files.createDirectory(spool);
      int number = 0;
      for (Map.Entry<String, Path> file : files.entrySet()) {
        Path place = spool.resolve("" + number++);
        // A link would touch an embedded file, which is the source of another job.
        file.setValue(
            SharedOutputs.isEmbedded(file.getKey())
                ? Files.copy(file.getValue(), place)
                : linkOrCopy(file.getValue(), place));
      }
    } catch (IOException e) {
      // The disk is full.
      Disk.deleteTree(spool);
      return;
    }
    // A source that was embedded in another is soon deleted.
    List<Input> inputs = naming.isTiedToThisMachine() ? job.inputs() : withDigests(job.inputs());
    shared.later(
        () -> {
          try {
            return shared.takesUploads() && upload(job, withDigests(inputs), millis, files);
          } finally {
            Disk.deleteTree(spool);
          }
        });
  }

  private static Path linkOrCopy(Path file, Path place) throws IOException {
    try {
      return Files.createLink(place, file);
    } catch (IOException | UnsupportedOperationException e) {
      // The disk has no links.
      return Files.copy(file, place);
    }
  }

  private boolean upload(Compiled job, List<Input> inputs, long millis, Map<String, Path> files)
      throws IOException {
    // Where it looked in vain is this machine's business, and the exchanges stand for that.
    Provenance read =
        Provenance.of(
                task.source(),
                task.arguments(),
                inputs.stream()
                    .filter(
                        input ->
                            input.kind() == Input.Kind.CONTENTS
                                || input.kind() == Input.Kind.PLUGIN)
                    .toList())
            .withoutTimes();
    if (digests(inputs).contains("")) {
      return false;
    }
    List<OutputFile> outputs = new ArrayList<>();
    for (Map.Entry<String, Path> file : files.entrySet()) {
      if (Files.size(file.getValue()) <= SMALL_BYTES) {
        outputs.add(OutputFile.holding(file.getKey(), Files.readAllBytes(file.getValue())));
        continue;
      }
      Blob blob = Blob.of(file.getValue());
      if (!shared.store(blob, file.getValue())) {
        return false;
      }
      outputs.add(new OutputFile(file.getKey(), blob.bytes(), blob.sha256()));
    }
    StoredResult result =
        new StoredResult(
            Disk.name(job.output()), read, exchanges, List.of(), job.warnings(), outputs, millis);
    return SharedOutputs.areSound(result)
        && shared.store(key(digests(inputs).get(0)), StoredResult.class, result);
  }

  private static List<String> stamps(List<Input> inputs, Input.Kind kind) {
    return inputs.stream().filter(input -> input.kind() == kind).map(Input::stamp).toList();
  }

  /**
   * Returns the digests of the files that were read; an empty one for any that has changed since.
   */
  private static List<String> digests(List<Input> inputs) {
    return stamps(inputs, Input.Kind.CONTENTS).stream()
        .map(stamp -> FileStamp.parse(stamp).digest())
        .toList();
  }
}
