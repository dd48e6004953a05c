package dev.backlot.compiler.internal.build;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import dev.backlot.base.FileStamp;
import dev.backlot.base.LockedFiles;
import dev.backlot.compiler.internal.job.OutputFile;
import dev.backlot.format.DamagedFileException;
import dev.backlot.format.TextureFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Stores once the textures that were made from identical images. Each keeps its own name, where a
 * tiny alias leads to {@code shared/DIGEST.bltex}.
 */
public final class SharedTextures {
  private static final String FOLDER = "shared";

  private final OutputFolder out;
  private final List<BuildRecord> records = new ArrayList<>();
  private final Map<String, Integer> uses = new HashMap<>();

  private final List<Path> elsewhere = new ArrayList<>();

  public SharedTextures(OutputFolder out) {
    this.out = out;
  }

  static boolean holds(OutputFolder out, Path file) {
    return Disk.parent(file).equals(out.resolve(Path.of(FOLDER)))
        && Disk.name(file).matches("[0-9a-f]{32}\\.bltex");
  }

  /** Lists the files whose name is their digest, as only a build's are. */
  static List<Path> all(OutputFolder out) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path file : Disk.list(out.resolve(Path.of(FOLDER)))) {
      if (holds(out, file) && Disk.name(file).startsWith(Digest.of(file))) {
        files.add(file);
      }
    }
    return files;
  }

  /** Takes note of a step that has ended. */
  public synchronized void add(BuildStep step) {
    step.record()
        .ifPresent(
            record -> {
              records.add(record);
              record.images().values().forEach(image -> uses.merge(image, 1, Integer::sum));
            });
  }

  /** Takes note of the images that another shard makes textures of. */
  public synchronized void addElsewhere(Collection<String> images) {
    images.forEach(image -> uses.merge(image, 1, Integer::sum));
  }

  /** Takes note of such an image's file, which is read only if one of this shard's is as long. */
  public synchronized void addElsewhere(Path image) {
    elsewhere.add(image);
  }

  /** Returns what an image has in common with its twins. */
  static String idOf(FileStamp image) {
    return image.bytes() + " " + image.digest();
  }

  /** Shares what has a twin now, and gives back its own file to what has none any more. */
  public void settle() throws IOException {
    Set<String> sizes = new HashSet<>();
    records.forEach(
        record -> record.images().values().forEach(image -> sizes.add(image.split(" ", 2)[0])));
    for (Path image : elsewhere) {
      FileStamp stamp = FileStamp.of(image);
      if (sizes.contains("" + stamp.bytes())) {
        FileDigests.UNKEPT
            .of(image, stamp)
            .ifPresent(digest -> uses.merge(idOf(stamp.withDigest(digest)), 1, Integer::sum));
      }
    }
    for (BuildRecord record : records) {
      Path folder = Disk.parent(out.resolve(Path.of(record.output())));
      List<OutputFile> own =
          record.outputs().stream()
              .filter(file -> !holds(out, folder.resolve(file.name()).normalize()))
              .toList();
      long twins = record.images().values().stream().filter(this::hasTwin).count();
      int aliases = record.outputs().size() - own.size();
      if (twins == aliases && (twins == 0 || twins == record.images().size())) {
        continue;
      }
      List<OutputFile> files = new ArrayList<>();
      for (OutputFile file : own) {
        String image = record.images().get(file.name());
        files.addAll(
            image == null ? List.of(file) : settle(folder, file, hasTwin(image), record.outputs()));
      }
      if (!files.equals(record.outputs())) {
        out.keep(record.with(files));
      }
    }
  }

  private boolean hasTwin(String image) {
    return uses.getOrDefault(image, 0) > 1;
  }

  /** Returns the files that the texture takes now. */
  private List<OutputFile> settle(
      Path folder, OutputFile texture, boolean share, List<OutputFile> known) throws IOException {
    Path file = folder.resolve(texture.name());
    try {
      TextureFile.readFacts(file);
    } catch (DamagedFileException ofAnotherPlugin) {
      return List.of(texture);
    }
    Path stored = TextureFile.storedAt(file);
    if (share != stored.equals(file)) {
      String way = Disk.relative(folder, stored);
      return Stream.concat(
              Stream.of(texture),
              known.stream().filter(other -> share && other.name().equals(way)).limit(1))
          .toList();
    }
    Path draft = out.newDraft();
    try {
      Path copy = Files.copy(stored, draft.resolve("texture"));
      if (!share) {
        return List.of(OutputFile.of(folder, LockedFiles.move(copy, file)));
      }
      Path shared = out.resolve(Path.of(FOLDER, Digest.of(file) + "." + TextureFile.EXTENSION));
      out.createInside(Disk.parent(shared));
      if (!Files.exists(shared) || Files.mismatch(copy, shared) >= 0) {
        LockedFiles.move(copy, shared);
      }
      TextureFile.writeAlias(Disk.relative(Disk.parent(file), shared), copy);
      LockedFiles.move(copy, file);
      return List.of(
          OutputFile.of(folder, file),
          new OutputFile(Disk.relative(folder, shared), texture.bytes(), texture.checksum()));
    } finally {
      out.release(draft);
    }
  }
}
