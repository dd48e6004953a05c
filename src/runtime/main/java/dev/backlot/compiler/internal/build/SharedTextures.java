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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Stores textures once by their contents, as {@code shared/DIGEST.bltex}, with a tiny alias at each
 * usual name. That is done for those that a model brings along, which any other model may bring
 * too, and for listed images that have the same bytes. So no part of a build needs to know what
 * another's models hold.
 */
public final class SharedTextures {
  private static final String FOLDER = "shared";

  private final OutputFolder out;
  private final Map<Long, List<Path>> listedBySize = new HashMap<>();
  private final Map<Long, Set<Path>> twinsBySize = new ConcurrentHashMap<>();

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

  /** Call for each listed image, before the first step. */
  public void list(Path image) {
    listedBySize.computeIfAbsent(FileStamp.of(image).bytes(), size -> new ArrayList<>()).add(image);
  }

  /**
   * Tells whether a target's own output is stored here. Only images that are as long as another are
   * read.
   */
  boolean takes(Target target) {
    return target.isTexture()
        && (!target.listed()
            || twinsBySize
                .computeIfAbsent(FileStamp.of(target.source()).bytes(), this::twins)
                .contains(target.source()));
  }

  private Set<Path> twins(long size) {
    List<Path> images = listedBySize.getOrDefault(size, List.of());
    return images.size() < 2
        ? Set.of()
        : images.stream()
            .collect(
                Collectors.groupingBy(
                    image ->
                        FileDigests.UNKEPT.of(image, FileStamp.of(image)).orElse(image.toString())))
            .values()
            .stream()
            .filter(same -> same.size() > 1)
            .flatMap(List::stream)
            .collect(Collectors.toSet());
  }

  /**
   * Moves a texture out of a draft, and leaves an alias. Returns the file that holds it now, unless
   * it is of another plug-in's format.
   *
   * @param folder where the draft's files will lie
   */
  Optional<OutputFile> store(Path draft, String name, Path folder) throws IOException {
    Path texture = draft.resolve(name);
    try {
      TextureFile.readFacts(texture);
    } catch (DamagedFileException e) {
      return Optional.empty();
    }
    Path shared = out.resolve(Path.of(FOLDER, Digest.of(texture) + "." + TextureFile.EXTENSION));
    out.createInside(Disk.parent(shared));
    if (!Files.exists(shared) || Files.mismatch(texture, shared) >= 0) {
      LockedFiles.move(texture, shared);
    }
    // An upload may hold a link to the texture, which must not see it change.
    Files.deleteIfExists(texture);
    TextureFile.writeAlias(Disk.relative(Disk.parent(folder.resolve(name)), shared), texture);
    return Optional.of(OutputFile.of(folder, shared));
  }
}
