package dev.backlot.compiler;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.internal.build.BuildStep;
import dev.backlot.compiler.internal.build.Manifest;
import dev.backlot.compiler.internal.build.OutputFolder;
import dev.backlot.compiler.internal.build.Shard;
import dev.backlot.compiler.internal.build.SharedTextures;
import dev.backlot.compiler.internal.build.Target;
import dev.backlot.compiler.internal.job.Toolchain;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import dev.backlot.format.internal.AssetIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compiles sources, and the assets that they link or embed, into a folder that a game can ship.
 * Only what has changed since the last build into that folder is compiled, and nothing is written
 * outside it. Add to a build on one thread, then run it once.
 */
public final class Build {
  /** Most of a fetch is spent waiting, so there are more of them at once than there are cores. */
  private static final int FETCHES = 48;

  private final Toolchain tools;
  private final OutputFolder out;
  private final Map<String, String> arguments;

  /** By folded output name, since the folder may be copied to a disk that ignores letter case. */
  private final Map<String, Claim> claims = new LinkedHashMap<>();

  private final Map<Path, List<Target>> listed = new HashMap<>();
  private final List<Outcome> outcomes = new ArrayList<>();
  private final List<Claim> waiting = new ArrayList<>();
  private final Set<Path> folders = ConcurrentHashMap.newKeySet();
  private final SharedTextures shared;
  private @Nullable Consumer<Path> onPruned;
  private Shard shard = new Shard(1, 1);
  private boolean strict;
  private int total;

  Build(Toolchain tools, Path out, Map<String, String> arguments) {
    arguments.forEach(tools.plugins()::checkArgument);
    this.tools = tools.with(new Semaphore(0));
    this.out = new OutputFolder(out);
    this.arguments = Map.copyOf(arguments);
    shared = new SharedTextures(this.out);
  }

  /** How a source fared. */
  public enum Status {
    COMPILED,
    UP_TO_DATE,
    FAILED
  }

  /**
   * What came of one source.
   *
   * @param output below the output folder. After a failure, an earlier build's file is left there.
   * @param failure null unless the status is {@code FAILED}
   */
  public record Outcome(
      Path source,
      Path output,
      Status status,
      List<String> warnings,
      @Nullable CompileException failure) {
    public Outcome {
      warnings = List.copyOf(warnings);
    }
  }

  /** Hears of each source as it is finished; on any thread, one call at a time. */
  @FunctionalInterface
  public interface Listener {
    /** The total grows as links are found. */
    void finished(Outcome outcome, int total);
  }

  /**
   * Adds a source. One that a scan has picked up inside the output folder is left out.
   *
   * @param below the end of the source's path, which its output keeps below the output folder
   * @param plugin null to choose by the source's extension
   */
  public void add(Path source, Path below, @Nullable InstalledPlugin plugin) {
    Path file = source.toAbsolutePath().normalize();
    Path root = file;
    for (int i = 0; i < below.getNameCount(); i++) {
      root = Disk.parent(root);
    }
    if (!out.hides(file, root)) {
      tools.inputs().reach.give(root);
      PluginSpec chosen =
          plugin == null ? tools.plugins().forSource(file).orElse(null) : plugin.spec;
      list(new Target(file, root, Path.of(""), chosen, arguments, true));
    }
  }

  /** Adds every asset of a manifest, or none of them. This alone needs Gson. */
  public void addManifest(Path manifest) throws ManifestException {
    folders.add(Disk.parent(manifest.toAbsolutePath().normalize()));
    tools.inputs().reach.give(manifest);
    out.protect(manifest);
    try {
      new Manifest(manifest, tools, out, arguments, folders::add).targets().forEach(this::list);
    } catch (NoClassDefFoundError e) {
      throw new ManifestException(
          manifest + ": Reading a manifest needs com.google.code.gson:gson.");
    }
  }

  /**
   * Has the run do one part of the work. The outputs of all parts, copied together, are those of
   * one whole run. Each part must be given the same sources.
   *
   * @param index from 1
   * @throws IllegalArgumentException with a message for the user, if there is no such part
   */
  public void shard(int index, int count) {
    shard = new Shard(index, count);
  }

  /** Lets outputs replace files that no build wrote. The build's own sources are never replaced. */
  public void overwrite() {
    out.overwrite();
  }

  /** Makes a source fail if one of its references is missing, or had to be guessed. */
  public void strict() {
    strict = true;
  }

  /**
   * Has the run end by deleting the outputs of earlier builds that no source of this one gives. A
   * file that no build wrote, or that has been changed since, stays.
   *
   * @param listener told of each file that goes, below the output folder
   */
  public void prune(Consumer<Path> listener) {
    onPruned = listener;
  }

  /** Returns the folders in which a change may call for another build, as far as they are known. */
  public Set<Path> folders() {
    return Set.copyOf(folders);
  }

  /**
   * Runs the build. A source that fails does not stop the others.
   *
   * @param jobs how many sources to compile at once
   * @return an outcome for each source, in the order of their outputs' names
   * @throws IOException if the output folder cannot be written
   */
  public List<Outcome> run(int jobs, Listener listener) throws IOException {
    ForkJoinPool threads = new ForkJoinPool(jobs + (tools.shared().isNamed() ? FETCHES : 0));
    tools.turns().release(jobs);
    try (out) {
      out.open();
      shard.deal(waiting.stream().map(Claim::first).toList());
      listed.values().stream()
          .map(same -> same.get(0))
          .filter(Target::isTexture)
          .forEach(image -> shared.list(image.source()));
      // An edit may deal a source to another part, so this one also keeps fresh what it has
      // already.
      boolean used = out.hasAny();
      waiting.removeIf(
          claim -> !shard.owns(claim.first()) && !(used && out.has(claim.first().output())));
      total = waiting.size();
      while (!waiting.isEmpty()) {
        runWave(threads, listener);
      }
      List<Path> wanted = new ArrayList<>(writeIndexes());
      if (onPruned != null) {
        claims
            .values()
            .forEach(
                claim -> claim.targets.values().forEach(target -> wanted.add(target.output())));
        out.prune(wanted).forEach(onPruned);
      }
      tools.shared().awaitUploads();
    } finally {
      threads.shutdownNow();
    }
    return outcomes.stream().sorted(Comparator.comparing(Outcome::output)).toList();
  }

  private void runWave(ForkJoinPool threads, Listener listener) {
    nextWave().stream().map(claim -> threads.submit(() -> step(claim, listener))).toList().stream()
        .flatMap(step -> step.join().stream())
        .toList()
        .forEach(link -> follow(link, listener));
  }

  private List<Path> writeIndexes() throws IOException {
    Map<Path, Set<Path>> members = new TreeMap<>();
    listed.values().stream()
        .flatMap(List::stream)
        .filter(target -> !target.home().toString().isEmpty())
        .forEach(
            target ->
                members
                    .computeIfAbsent(target.home(), home -> new HashSet<>())
                    .add(target.output()));
    List<Path> indexes = new ArrayList<>();
    for (Map.Entry<Path, Set<Path>> asset : members.entrySet()) {
      indexes.add(
          shard.isFirst()
              ? out.writeIndex(asset.getKey(), asset.getValue())
              : asset.getKey().resolve(AssetIndex.FILE));
    }
    return indexes;
  }

  private void list(Target target) {
    listed.computeIfAbsent(target.source(), source -> new ArrayList<>()).add(target);
    claim(target).targets.put(target.source(), target);
    out.protect(target.source());
    if (tools.inputs().isModel(target.source())) {
      tools.inputs().reach.admit(target.source());
    }
  }

  private Claim claim(Target target) {
    return claims.computeIfAbsent(
        CaseFold.of(target.output()),
        name -> {
          Claim claim = new Claim();
          waiting.add(claim);
          total++;
          return claim;
        });
  }

  /**
   * Textures follow the models, which add to them. What would replace a user's file goes last, by
   * when all that the build reads is known.
   */
  private List<Claim> nextWave() {
    TreeMap<Integer, List<Claim>> waves =
        waiting.stream()
            .collect(
                Collectors.groupingBy(
                    claim ->
                        claim.isTexture() ? 1 : out.replacesAnother(claim.first().output()) ? 2 : 0,
                    TreeMap::new,
                    Collectors.toList()));
    List<Claim> wave = waves.firstEntry().getValue();
    wave.forEach(claim -> claim.started = true);
    waiting.removeIf(claim -> claim.started);
    return wave;
  }

  private List<Target> step(Claim claim, Listener listener) {
    Target target = claim.first();
    if (claim.targets.size() > 1) {
      claim.targets.values().forEach(rival -> report(clash(rival, claim), listener));
      return List.of();
    }
    if (listed.containsKey(out.resolve(target.output()))) {
      report(failure(target, "Its output would replace another source."), listener);
      return List.of();
    }
    BuildStep step =
        new BuildStep(tools, out, shared, target, file -> targetOfLink(target, file), strict);
    report(step.run(), listener);
    out.protect(step.inputs());
    folders.add(Disk.parent(target.source()));
    step.inputs().forEach(input -> folders.add(Disk.parent(input.path()).normalize()));
    return step.links();
  }

  /** A file that is listed is not compiled a second time for the models that use it. */
  private Target targetOfLink(Target from, Path file) {
    List<Target> candidates = listed.getOrDefault(file, List.of());
    return candidates.stream()
        .filter(target -> target.home().equals(from.home()))
        .findFirst()
        .or(() -> candidates.stream().findFirst())
        .orElseGet(() -> from.linked(file, tools.plugins().forSource(file).orElse(null)));
  }

  private void follow(Target target, Listener listener) {
    Claim claim = claim(target);
    if (claim.targets.putIfAbsent(target.source(), target) == null && claim.started) {
      report(clash(target, claim), listener);
    }
  }

  private static Outcome clash(Target target, Claim claim) {
    Path rival =
        claim.targets.keySet().stream()
            .filter(other -> !other.equals(target.source()))
            .findFirst()
            .orElseThrow();
    return failure(
        target, "It and " + rival + " would both be compiled to " + target.output() + ".");
  }

  private static Outcome failure(Target target, String message) {
    CompileException failure = new CompileException(Reason.FAILED, message);
    return new Outcome(target.source(), target.output(), Status.FAILED, List.of(), failure);
  }

  private synchronized void report(Outcome outcome, Listener listener) {
    outcomes.add(outcome);
    listener.finished(outcome, Math.max(total, outcomes.size()));
  }

  /** One output's name, and the sources that want it: more than one is an error. */
  private static final class Claim {
    final Map<Path, Target> targets = new LinkedHashMap<>();
    boolean started;

    Target first() {
      return targets.values().iterator().next();
    }

    boolean isTexture() {
      return first().isTexture();
    }
  }
}
