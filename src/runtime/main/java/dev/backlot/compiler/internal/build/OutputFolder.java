package dev.backlot.compiler.internal.build;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.backlot.base.AtomicFile;
import dev.backlot.base.CaseFold;
import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.RecordCodec;
import dev.backlot.compiler.internal.job.Drafts;
import dev.backlot.compiler.internal.job.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A build's folder. Every file arrives in it whole, and one that would not change is left alone.
 */
public final class OutputFolder implements AutoCloseable {
  private final Path root;
  private final Path records;
  private final Drafts drafts;

  public OutputFolder(Path folder) {
    root = folder.toAbsolutePath().normalize();
    records = root.resolve(".backlot");
    drafts = new Drafts(records.resolve("drafts"));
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

  /** Tells whether a file found below a folder is there only because this folder is inside that. */
  public boolean hides(Path file, Path scanned) {
    return file.startsWith(records) || (file.startsWith(root) && !scanned.startsWith(root));
  }

  Path newDraft() throws IOException {
    return Files.createDirectory(drafts.next());
  }

  Optional<BuildRecord> record(Path output) {
    return RecordCodec.read(BuildRecord.class, recordFile(output));
  }

  /** Tells whether the files are as they were written. Only one touched since is read through. */
  boolean holds(BuildRecord record, Path output) throws IOException {
    FileTime recorded = Files.getLastModifiedTime(recordFile(output));
    Path folder = Disk.parent(resolve(output));
    for (OutputFile written : record.outputs()) {
      FileTime touched = Files.getLastModifiedTime(folder.resolve(written.name()));
      if (!written.isIn(folder, touched.compareTo(recorded) >= 0)) {
        return false;
      }
    }
    return true;
  }

  /** Moves a draft's files into place, the main output last, and then records them. */
  void commit(Path draft, Path output, Function<List<OutputFile>, BuildRecord> record)
      throws IOException {
    Path main = resolve(output);
    List<OutputFile> earlier = record(output).map(BuildRecord::outputs).orElse(List.of());
    // A kill from here on must not leave the old record beside new files.
    Files.deleteIfExists(recordFile(output));
    List<Path> files = Disk.filesBelow(draft, draft.resolve(Disk.name(main)));
    List<OutputFile> outputs = new ArrayList<>();
    for (int i = files.size() - 1; i >= 0; i--) {
      Path file = files.get(i);
      OutputFile written = OutputFile.of(draft, file);
      outputs.add(written);
      Path place = main.resolveSibling(written.name());
      createInside(Disk.parent(place));
      if (!Files.isRegularFile(place) || Files.mismatch(file, place) >= 0) {
        Files.move(file, place, ATOMIC_MOVE);
      }
    }
    Set<String> names =
        outputs.stream().map(now -> CaseFold.of(now.name())).collect(Collectors.toSet());
    for (OutputFile old : earlier) {
      if (!names.contains(CaseFold.of(old.name()))) {
        remove(main.resolveSibling(old.name()).normalize());
      }
    }
    AtomicFile.write(
        recordFile(output),
        RecordCodec.encode(BuildRecord.class, record.apply(outputs)),
        drafts.next());
  }

  private void remove(Path file) throws IOException {
    if (Files.exists(file) && isInside(Disk.parent(file))) {
      Files.delete(file);
      Disk.delete(Disk.parent(file));
    }
  }

  private void createInside(Path folder) throws IOException {
    Path existing = folder;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = Disk.parent(existing);
    }
    if (!isInside(existing)) {
      throw new IOException(existing + " is a link that leads out of the output folder");
    }
    if (!existing.equals(folder)) {
      Files.createDirectories(folder);
    }
  }

  private boolean isInside(Path folder) throws IOException {
    return folder.toRealPath().startsWith(root.toRealPath());
  }

  private Path recordFile(Path output) {
    return records.resolve(Digest.of(List.of(Disk.relative(root, resolve(output)))));
  }

  @Override
  public void close() {
    Disk.delete(drafts.folder());
    Disk.delete(records);
  }
}
