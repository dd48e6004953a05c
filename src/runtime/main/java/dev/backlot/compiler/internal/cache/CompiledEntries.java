package dev.backlot.compiler.internal.cache;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.LockedFiles;
import dev.backlot.base.RecordCodec;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.internal.job.OutputFile;
import dev.backlot.compiler.internal.job.StoredResult;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.resolve.InputStamps;
import dev.backlot.compiler.resolve.Provenance;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The compiled sources in the cache. An entry is a folder, {@code compiled/ab/PLACE/GENERATION},
 * that arrives whole by one rename and never changes. A new generation leaves the one before it in
 * place, since another thread or process may be about to read that.
 *
 * <p>An entry is found by its source's place, so that a file never seen need not be hashed first,
 * and judged by content.
 */
public final class CompiledEntries {
  public static final String FOLDER = "compiled";

  /** How many names lead from the cache's folder to an entry. */
  public static final int DEPTH = 4;

  private static final String RECORD = "record";
  private static final int GENERATIONS = 2;
  private static final int MOST_ATTEMPTS = 100;

  private final CacheFolder cache;
  private final InputStamps inputs;

  CompiledEntries(CacheFolder cache, InputStamps inputs) {
    this.cache = cache;
    this.inputs = inputs;
  }

  /**
   * @param verify whether to read the outputs through, beyond looking at their sizes
   */
  Optional<Compiled> find(CompileTask task, boolean verify) {
    List<Path> generations = Disk.list(folder(task));
    for (int i = generations.size() - 1; i >= 0; i--) {
      Path entry = generations.get(i);
      StoredResult record =
          RecordCodec.read(StoredResult.class, entry.resolve(RECORD)).orElse(null);
      if (record != null
          && inputs.isFresh(record.provenance().inputs(task.source()), cache.digests())
          && record.outputs().stream().allMatch(output -> output.isIn(entry, verify))) {

        CacheFolder.touch(entry.resolve(RECORD));
        return Optional.of(open(record, entry, task));
      }
    }
    return Optional.empty();
  }

  /** Returns a real path beside the task's entries, from which the same ways lead as from them. */
  Path nextPlace(CompileTask task) {
    Path root = cache.folder();
    return Disk.real(root).resolve(root.relativize(folder(task))).resolve("next");
  }

  /** Turns the draft folder in which a job wrote its outputs into an entry. */
  Compiled add(CompileTask task, Compiled job) throws IOException {
    Path draft = Disk.parent(job.output());
    List<OutputFile> outputs = new ArrayList<>();
    long bytes = 0;
    for (Path file : Disk.filesBelow(draft, job.output())) {
      outputs.add(OutputFile.of(draft, file));
      bytes += Files.size(file);
    }
    StoredResult record =
        new StoredResult(
            Disk.name(job.output()),
            Provenance.of(task.source(), task.arguments(), job.inputs()),
            List.of(),
            job.references(),
            job.warnings(),
            outputs,
            0);
    byte[] encoded = RecordCodec.encode(StoredResult.class, record);
    Files.write(draft.resolve(RECORD), encoded);

    Path folder = folder(task);
    List<Path> earlier = Disk.list(folder);
    Path entry = folder.resolve(Disk.uniqueName());
    move(draft, entry);
    earlier.subList(0, Math.max(0, earlier.size() + 1 - GENERATIONS)).forEach(Disk::deleteTree);
    cache.added(bytes + encoded.length);
    return open(record, entry, task);
  }

  /** Another process that is clearing or trimming may take the empty folder away again. */
  private static void move(Path draft, Path entry) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        Files.createDirectories(Disk.parent(entry));
        LockedFiles.move(draft, entry);
        return;
      } catch (NoSuchFileException | FileAlreadyExistsException e) {
        if (attempt == MOST_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private Path folder(CompileTask task) {
    String key =
        Digest.of(
            List.of(
                task.source().toUri().toString(),
                // An output's links lead from where it lies.
                Disk.real(cache.folder()).toString(),
                task.plugin().name(),
                task.arguments() + (task.confined() ? " confined" : "")));
    return cache.folder().resolve(FOLDER).resolve(key.substring(0, 2)).resolve(key.substring(2));
  }

  private static Compiled open(StoredResult record, Path entry, CompileTask task) {
    return new Compiled(
        entry.resolve(record.name()),
        record.warnings(),
        record.references(),
        record.provenance().inputs(task.source()));
  }
}
