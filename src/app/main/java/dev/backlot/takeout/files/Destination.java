package dev.backlot.takeout.files;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.LockedFiles;
import dev.backlot.compiler.Cache;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A folder that gets whole files only, loses none unasked, and is never left by a path or a link.
 */
public final class Destination {
  private static final int PIECE = 1 << 16;

  private final Path folder;
  private final Path drafts;
  private final boolean overwrite;
  private final Map<Path, Boolean> reachable = new ConcurrentHashMap<>();

  /** How a file that would be written compares with what is there. */
  public enum State {
    NEW,
    SAME,
    DIFFERENT
  }

  /** Another file is there, and the user has not agreed to replace it. */
  public static final class InTheWay extends IOException {
    public InTheWay(Path file) {
      super(file + " is already there, and differs.");
    }
  }

  public Destination(Path folder, Cache cache, boolean overwrite) {
    this(folder, cache.folder().resolve("outgoing"), overwrite);
  }

  private Destination(Path folder, Path drafts, boolean overwrite) {
    this.folder = folder;
    this.drafts = drafts;
    this.overwrite = overwrite;
  }

  /** Writes one file whose name the user has chosen, and so agreed to replace. */
  public static void save(Path file, Cache cache, FileBytes contents) throws IOException {
    new Destination(Disk.parent(file.toAbsolutePath()), cache, true)
        .replace(Path.of(Disk.name(file)), contents);
  }

  public Destination overwriting() {
    return new Destination(folder, drafts, true);
  }

  public boolean overwrites() {
    return overwrite;
  }

  /** Returns where a file would be. */
  public Path place(Path below) {
    return folder.resolve(below);
  }

  public State compare(Path below, FileBytes contents) throws IOException {
    Path file = checked(below);
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return State.NEW;
    } else if (!Files.isRegularFile(file)) {
      throw new IOException(file + " is there, and is no ordinary file.");
    }
    return Digest.ofWritten(contents::writeTo).equals(Digest.of(file))
        ? State.SAME
        : State.DIFFERENT;
  }

  /** Leaves a file that has these bytes untouched. */
  public void write(Path below, FileBytes contents) throws IOException {
    State state = compare(below, contents);
    if (state == State.DIFFERENT && !overwrite) {
      throw new InTheWay(place(below));
    } else if (state != State.SAME) {
      replace(below, contents);
    }
  }

  /** The draft is in the cache where it can be, so that a kill leaves nothing of it here. */
  private void replace(Path below, FileBytes contents) throws IOException {
    Path file = checked(below);
    Path parent =
        Files.isDirectory(Disk.parent(file))
            ? Disk.parent(file)
            : Files.createDirectories(Disk.parent(file));
    Path draft = (canMove(parent) ? drafts : parent).resolve("." + Disk.uniqueName() + ".part");
    try {
      try (OutputStream out =
          new BufferedOutputStream(
              Channels.newOutputStream(
                  FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)),
              PIECE)) {
        contents.writeTo(out);
      }
      LockedFiles.move(draft, file);
    } finally {
      Disk.delete(draft);
    }
  }

  private boolean canMove(Path parent) {
    return reachable.computeIfAbsent(
            parent,
            key -> {
              try {
                return Files.getFileStore(Files.createDirectories(drafts))
                        .equals(Files.getFileStore(parent))
                    && Files.isWritable(drafts);
              } catch (IOException noCache) {
                return false;
              }
            })
        && Files.isDirectory(drafts);
  }

  private Path checked(Path below) throws IOException {
    Path root = folder.toAbsolutePath();
    Path file = root.resolve(below.normalize());
    Path above = Disk.parent(file);
    while (above.startsWith(root) && !Files.exists(above)) {
      above = Disk.parent(above);
    }
    if (below.getRoot() != null
        || below.normalize().startsWith("..")
        || (above.startsWith(root) && !above.toRealPath().startsWith(root.toRealPath()))) {
      throw new IOException(place(below) + " would lie outside " + folder + ".");
    }
    return file;
  }
}
