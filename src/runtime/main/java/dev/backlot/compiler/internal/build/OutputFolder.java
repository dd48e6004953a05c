package dev.backlot.compiler.internal.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.backlot.base.AtomicFile;
import dev.backlot.base.CaseFold;
import dev.backlot.base.Destination;
import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.LockedFiles;
import dev.backlot.base.ReadFiles;
import dev.backlot.base.RecordCodec;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.internal.job.DraftFolder;
import dev.backlot.compiler.internal.job.OutputFile;
import dev.backlot.compiler.internal.job.StoredResult;
import dev.backlot.compiler.resolve.Provenance;
import dev.backlot.format.internal.AssetIndex;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A build's folder. Every file arrives in it whole, and one that would not change is left alone.
 */
public final class OutputFolder implements AutoCloseable {
  private final Path root;
  private final Path records;
  private final DraftFolder drafts;
  private final Queue<Path> spare = new ConcurrentLinkedQueue<>();

  private Destination destination;

  public OutputFolder(Path folder) {
    root = folder.toAbsolutePath().normalize();
    destination = new Destination(root, new ReadFiles(), false, null);
    records = root.resolve(".backlot");
    drafts = new DraftFolder(records.resolve("drafts"));
  }

  /** Lets outputs replace files that no build wrote. Call it before the folder is opened. */
  public void overwrite() {
    destination = destination.overwriting();
  }

  /** Keeps outputs from replacing the files that a job has read or found. */
  public void protect(List<Input> inputs) {
    destination
        .read()
        .addLater(
            () ->
                inputs.stream()
                    .filter(
                        input ->
                            input.kind() == Input.Kind.CONTENTS || input.kind() == Input.Kind.REACH)
                    .map(Input::path)
                    .toList());
  }

  public void protect(Path source) {
    destination.read().add(List.of(source));
  }

  /** Tells whether an output would replace a file that no build wrote. */
  public boolean replacesAnother(Path output) {
    return destination.overwrites()
        && Files.exists(resolve(output))
        && !has(output)
        && !isCompiled(resolve(output));
  }

  public void open() throws IOException {
    try {
      Files.createDirectories(root);
      createInside(drafts.folder());
      drafts.removeAbandoned();
      drafts.next();
    } catch (IOException e) {
      throw new IOException(root + " cannot be written: " + Disk.explain(e) + ".", e);
    }
  }

  public Path resolve(Path output) {
    return root.resolve(output);
  }

  /**
   * Tells whether a file found below a folder is there only because a build into this one wrote it.
   */
  public boolean hides(Path file, Path scanned) {
    return file.startsWith(records)
        || (file.startsWith(root)
            && !scanned.startsWith(root)
            && (has(root.relativize(file)) || isCompiled(file)));
  }

  /**
   * Tells whether a file is in one of the formats that only builds write. Their records need not be
   * there.
   */
  private static boolean isCompiled(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(AssetIndex.SIGNATURE.length()), ISO_8859_1);
      return start.startsWith("BACKLOT\0") || start.equals(AssetIndex.SIGNATURE);
    } catch (IOException e) {
      return false;
    }
  }

  Path newDraft() throws IOException {
    Path used = spare.poll();
    return used == null ? Files.createDirectory(drafts.next()) : used;
  }

  /**
   * Keeps a draft folder that is empty, since making and deleting one is much of a fetched job's
   * time.
   */
  void release(Path draft) {
    if (Files.isDirectory(draft) && Disk.list(draft).isEmpty()) {
      spare.add(draft);
    } else {
      Disk.deleteTree(draft);
    }
  }

  /** Tells whether an earlier build has written this output here. */
  public boolean has(Path output) {
    return Files.exists(recordFile(output));
  }

  /** Tells whether an earlier build has written anything here. */
  public boolean hasAny() {
    return Disk.list(records).size() > 1;
  }

  Optional<StoredResult> record(Path output) {
    Path file = recordFile(output);
    return Files.exists(file) ? RecordCodec.read(StoredResult.class, file) : Optional.empty();
  }

  /** Tells whether the files are as they were written. Only one touched since is read through. */
  boolean holds(StoredResult record, Path output) {
    try {
      FileTime recorded = Files.getLastModifiedTime(recordFile(output));
      Path folder = Disk.parent(resolve(output));
      for (OutputFile written : record.outputs()) {
        FileTime touched = Files.getLastModifiedTime(folder.resolve(written.name()));
        if (!written.isIn(folder, touched.compareTo(recorded) >= 0)) {
          return false;
        }
      }
      return true;
    } catch (IOException | InvalidPathException e) {
      return false;
    }
  }

  /**
   * Moves a draft's files into place, the main output last, and then records them, after any that
   * the record has already.
   */
  StoredResult commit(Path draft, StoredResult record) throws IOException {
    Path output = Path.of(record.name());
    Path main = resolve(output);
    Optional<StoredResult> before = record(output);
    List<OutputFile> earlier = before.map(StoredResult::outputs).orElse(List.of());
    Set<Path> recorded =
        earlier.stream()
            .map(file -> main.resolveSibling(file.name()).normalize())
            .collect(Collectors.toSet());
    // A record that another version wrote cannot be read, but still shows that a build was here.
    boolean unreadable = before.isEmpty() && has(output);
    Predicate<Path> isOwn = file -> unreadable || recorded.contains(file) || isCompiled(file);
    List<Path> files = Disk.filesBelow(draft, draft.resolve(Disk.name(main)));
    List<OutputFile> outputs = new ArrayList<>(record.outputs());
    Map<Path, Path> moves = new LinkedHashMap<>();
    for (int i = files.size() - 1; i >= 0; i--) {
      OutputFile written = OutputFile.of(draft, files.get(i));
      outputs.add(written);
      Path below = output.resolveSibling(written.name());
      if (destination.needsMoving(files.get(i), below, isOwn)) {
        moves.put(files.get(i), below);
      }
    }
    if (before.isPresent()) {
      // A kill from here on must not leave a record that looks valid beside new files.
      keep(withNoSource(output).with(Stream.concat(earlier.stream(), outputs.stream()).toList()));
    }
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      destination.createFolder(move.getValue());
      LockedFiles.move(move.getKey(), resolve(move.getValue()));
    }
    Set<String> names =
        outputs.stream().map(now -> CaseFold.of(now.name())).collect(Collectors.toSet());
    for (OutputFile old : earlier) {
      Path place = main.resolveSibling(old.name()).normalize();
      if (!names.contains(CaseFold.of(old.name()))
          && !SharedTextures.holds(this, place)
          && old.isIn(Disk.parent(main), true)) {
        remove(place);
      }
    }
    return keep(record.with(outputs));
  }

  StoredResult keep(StoredResult record) throws IOException {
    AtomicFile.write(
        recordFile(Path.of(record.name())),
        RecordCodec.encode(StoredResult.class, record),
        drafts.next());
    return record;
  }

  /** Writes the list of one of a manifest's assets, and returns where. */
  public Path writeIndex(Path home, Collection<Path> members) throws IOException {
    Path draft = newDraft();
    try {
      AssetIndex.write(
          members.stream().map(member -> Disk.relative(resolve(home), resolve(member))).toList(),
          draft.resolve(AssetIndex.FILE));
      return Path.of(commit(draft, withNoSource(home.resolve(AssetIndex.FILE))).name());
    } finally {
      Disk.deleteTree(draft);
    }
  }

  /**
   * Deletes what earlier builds wrote, if it is still as they wrote it, but for these main outputs
   * and what they name. Returns the files that went.
   */
  public List<Path> prune(Collection<Path> wanted) throws IOException {
    Map<Path, StoredResult> stale = new TreeMap<>();
    for (Path file : Disk.list(records)) {
      RecordCodec.read(StoredResult.class, file)
          .ifPresent(record -> stale.put(root.resolve(record.name()), record));
    }
    Set<Path> kept = new HashSet<>();
    // A source that has failed keeps its earlier output, which needs the textures that it had then.
    for (Deque<Path> open = new ArrayDeque<>(wanted.stream().map(this::resolve).toList());
        !open.isEmpty(); ) {
      Path main = open.remove();
      StoredResult record = stale.remove(main);
      if (record != null) {
        record.links().forEach(link -> open.add(main.resolveSibling(link.name()).normalize()));
        record.outputs().forEach(file -> kept.add(main.resolveSibling(file.name()).normalize()));
      }
    }
    List<Path> doomed = new ArrayList<>(SharedTextures.all(this));
    stale.forEach(
        (main, record) ->
            record.outputs().stream()
                .filter(file -> file.isIn(Disk.parent(main), true))
                .forEach(file -> doomed.add(main.resolveSibling(file.name()).normalize())));
    List<Path> deleted = new ArrayList<>();
    for (Path file : doomed) {
      if (!isAmong(file, kept) && remove(file)) {
        deleted.add(root.relativize(file));
      }
    }
    for (StoredResult record : stale.values()) {
      Files.deleteIfExists(recordFile(Path.of(record.name())));
    }
    return deleted;
  }

  /** Where a disk ignores letter case, a renamed source has the very file that its old name had. */
  private static boolean isAmong(Path file, Set<Path> kept) {
    return kept.contains(file)
        || kept.contains(Disk.parent(file).resolve(Disk.name(Disk.real(file))));
  }

  private boolean remove(Path file) throws IOException {
    if (!Files.exists(file) || !isInside(Disk.parent(file)) || destination.read().contains(file)) {
      return false;
    }
    Files.delete(file);
    Path folder = Disk.parent(file);
    while (!folder.equals(root) && !Files.isSymbolicLink(folder) && Disk.delete(folder)) {
      folder = Disk.parent(folder);
    }
    return true;
  }

  void createInside(Path folder) throws IOException {
    destination.createFolder(root.relativize(folder).resolve("any"));
  }

  private boolean isInside(Path folder) throws IOException {
    return folder.toRealPath().startsWith(root.toRealPath());
  }

  private Path recordFile(Path output) {
    return records.resolve(Digest.of(List.of(Disk.relative(root, resolve(output)))));
  }

  @Override
  public void close() {
    spare.forEach(Disk::delete);
    Disk.delete(drafts.folder());
    Disk.delete(records);
  }

  private static StoredResult withNoSource(Path output) {
    return StoredResult.of(Disk.slashed(output), new Provenance(Map.of(), List.of()), List.of());
  }
}
