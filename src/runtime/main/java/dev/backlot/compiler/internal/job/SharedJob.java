package dev.backlot.compiler.internal.job;

import dev.backlot.base.Digest;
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
import dev.backlot.compiler.internal.worker.WorkerJob;
import dev.backlot.compiler.resolve.InputStamps;
import dev.backlot.format.ModelFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/**
 * One job, which is fetched if anyone has done it, and is otherwise run and then shared. Another
 * machine's result stands if its questions about files, asked again here, get the same answers.
 */
public final class SharedJob {
  private final CompileTask task;
  private final Toolchain tools;
  private final SharedCache shared;
  private final AssetNaming naming;
  private final Progress progress;
  private final FileDigests digests;
  private final Map<List<Object>, Optional<String>> hashed = new ConcurrentHashMap<>();

  /**
   * What a source links and embeds.
   *
   * @param embedded the stamp, without times, of each file by its path
   */
  public record Survey(Compiled job, Map<String, FileStamp> embedded) {}

  /** A result that stands here, with each of its names for other assets beside this machine's. */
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
    if (shared.takesUploads()
        && tools.inputs().mayShare(job.inputs(), task.plugin().writesModels())) {
      share(job, run.exchanges());
    }
    return job;
  }

  /** Learns what the source links and embeds, with as little work as may be. */
  public Survey survey(Path output) throws IOException {
    Map<String, FileStamp> embedded = new HashMap<>();
    for (SharedResult result : results()) {
      Match match = match(result, output).orElse(null);
      if (match != null) {
        result
            .outputs()
            .forEach(
                (name, blob) ->
                    embedded.put(
                        name,
                        new FileStamp(
                            blob.bytes(), blob.sha256().substring(0, Digest.DIGITS), "")));
        return new Survey(match.job(), embedded);
      }
      naming.forget();
    }
    Compiled job = new JobRun(task, tools, naming, progress).survey(output);
    for (Path file : Disk.list(output.resolveSibling(WorkerJob.EMBEDDED))) {
      embedded.put(
          Disk.relative(Disk.parent(output), file),
          new FileStamp(Files.size(file), Digest.of(file), ""));
    }
    return new Survey(job, embedded);
  }

  private Optional<Compiled> fetch(Path output) {
    for (SharedResult result : results()) {
      Optional<Match> match = match(result, output).filter(found -> fits(result, found, output));
      if (match.isPresent() && download(result, match.get(), output)) {
        return match.map(Match::job);
      }
      naming.forget();
      Disk.list(Disk.parent(output)).forEach(Disk::deleteTree);
    }
    return Optional.empty();
  }

  private List<SharedResult> results() {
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
        .map(digest -> shared.results(key(digest), SharedResult.class, progress))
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

  private Optional<Match> match(SharedResult result, Path output) {
    ReferenceLookup lookup = new ReferenceLookup(task, tools, naming);
    Map<String, String> names = new HashMap<>();
    try {
      if (!result.isSound()) {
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
      for (String stamp : result.tools()) {
        Input tool = tools.inputs().pluginOrProgram(task.source(), stamp);
        if (!tool.stamp().equals(stamp)) {
          return Optional.empty();
        }
        lookup.dependOn(tool);
      }
    } catch (CompileException | IllegalArgumentException runningItWillSayWhy) {
      return Optional.empty();
    }
    List<Input> inputs = withDigests(lookup.inputs());
    return SharedResult.digests(inputs).equals(result.read())
        ? Optional.of(
            new Match(new Compiled(output, result.warnings(), lookup.references(), inputs), names))
        : Optional.empty();
  }

  /**
   * A build takes only the very bytes that it would write. The cache may rename a model's textures.
   */
  private boolean fits(SharedResult result, Match match, Path output) {
    boolean renames =
        match.names().entrySet().stream().anyMatch(name -> !name.getKey().equals(name.getValue()));
    if (result.mayKnowItsName()) {
      return !renames && result.mainName().equals(Disk.name(output));
    }
    return !renames
        || (naming.isTiedToThisMachine() && Disk.extension(output).equals(ModelFile.EXTENSION));
  }

  private boolean download(SharedResult result, Match match, Path output) {
    progress.report("Fetching", 0);
    try {
      for (Map.Entry<String, Blob> file : result.outputs().entrySet()) {
        Path place = SharedResult.place(file.getKey(), output);
        if (SharedResult.isEmbedded(file.getKey())) {
          Files.createDirectories(Disk.parent(place));
        }
        // No job can write more than it may hold.
        if (file.getValue().bytes() > tools.limits().workerBytes()
            || !shared.fetch(file.getValue(), place, progress)) {
          return false;
        }
      }
      Fetched.check(output, match.names());
      return true;
    } catch (IOException | IllegalArgumentException spoiled) {
      return false;
    }
  }

  /**
   * The outputs will move, so the upload has links of its own to them, beside their draft folder.
   */
  private void share(Compiled job, List<Exchange> exchanges) {
    Path spool = Path.of(Disk.parent(job.output()) + "-" + Disk.uniqueName());
    Map<String, Path> files = SharedResult.files(job.output());
    try {
      Files.createDirectory(spool);
      int number = 0;
      for (Map.Entry<String, Path> file : files.entrySet()) {
        Path place = spool.resolve("" + number++);
        // A link would touch an embedded file, which is the source of another job.
        file.setValue(
            SharedResult.isEmbedded(file.getKey())
                ? Files.copy(file.getValue(), place)
                : linkOrCopy(file.getValue(), place));
      }
    } catch (IOException diskFull) {
      Disk.deleteTree(spool);
      return;
    }
    // A source that was embedded in another is soon deleted.
    List<Input> inputs = naming.isTiedToThisMachine() ? job.inputs() : withDigests(job.inputs());
    shared.later(
        () -> {
          try {
            return shared.takesUploads() && upload(job, withDigests(inputs), exchanges, files);
          } finally {
            Disk.deleteTree(spool);
          }
        });
  }

  private static Path linkOrCopy(Path file, Path place) throws IOException {
    try {
      return Files.createLink(place, file);
    } catch (IOException | UnsupportedOperationException diskHasNoLinks) {
      return Files.copy(file, place);
    }
  }

  private boolean upload(
      Compiled job, List<Input> inputs, List<Exchange> exchanges, Map<String, Path> files)
      throws IOException {
    Map<String, Blob> outputs = new TreeMap<>();
    for (Map.Entry<String, Path> file : files.entrySet()) {
      outputs.put(file.getKey(), Blob.of(file.getValue()));
    }
    List<String> used =
        inputs.stream()
            .filter(input -> input.kind() == Input.Kind.PLUGIN)
            .map(Input::stamp)
            .toList();
    SharedResult result =
        new SharedResult(
            exchanges,
            SharedResult.digests(inputs),
            used,
            job.warnings(),
            Disk.name(job.output()),
            outputs);
    if (!result.isSound() || result.read().contains("")) {
      return false;
    }
    for (Map.Entry<String, Path> file : files.entrySet()) {
      if (!shared.store(Objects.requireNonNull(outputs.get(file.getKey())), file.getValue())) {
        return false;
      }
    }
    return shared.store(key(result.read().get(0)), SharedResult.class, result);
  }
}
