package dev.backlot.base;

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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one way in which a command or the window writes into a user's folder. Each file arrives
 * whole, by a rename, and one that has the same bytes already is left untouched. Of the others:
 *
 * <ul>
 *   <li>A file that the job reads, a link, and a place outside the folder are never replaced.
 *   <li>A file that Backlot wrote for the same purpose is replaced.
 *   <li>Any other is replaced only if the user has said yes.
 * </ul>
 *
 * Safe for any thread.
 */
public final class Destination {
  private static final int PIECE = 1 << 16;

  private final Path folder;
  private final ReadFiles read;
  private final boolean overwrite;
  private final @Nullable Path drafts;
  private final Map<Path, Boolean> onTheDraftsDisk = new ConcurrentHashMap<>();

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

  /**
   * Describes a destination, and writes nothing yet.
   *
   * @param overwrite whether the user has agreed to replace files
   * @param drafts a folder of Backlot's for unfinished files, so that a kill leaves none in the
   *     destination; null to keep them beside their places
   */
  public Destination(Path folder, ReadFiles read, boolean overwrite, @Nullable Path drafts) {
    this.folder = folder;
    this.read = read;
    this.overwrite = overwrite;
    this.drafts = drafts;
  }

  /** Writes one file that the user has named. */
  public static void save(
      Path file, ReadFiles read, boolean overwrite, Predicate<Path> isOwn, FileContents contents)
      throws IOException {
    new Destination(file.resolveSibling(""), read, overwrite, null)
        .write(Path.of(Disk.name(file)), isOwn, contents);
  }

  /** Writes one file that the user has chosen in a dialog, which has asked about replacing it. */
  public static void saveChosen(Path file, ReadFiles read, FileContents contents)
      throws IOException {
    save(file, read, true, any -> false, contents);
  }

  public Destination overwriting() {
    return new Destination(folder, read, true, drafts);
  }

  public boolean overwrites() {
    return overwrite;
  }

  /** Returns the files that it protects, for the job to add to. */
  public ReadFiles read() {
    return read;
  }

  /** Returns where a file would be. */
  public Path place(Path below) {
    return folder.resolve(below);
  }

  /**
   * Compares without writing.
   *
   * @throws IOException if the file could not be written even with a yes
   */
  public State compare(Path below, FileContents contents) throws IOException {
    Path file = checked(below);
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return State.NEW;
    } else if (Files.isRegularFile(file) && Digest.ofWritten(contents).equals(Digest.of(file))) {
      return State.SAME;
    }
    checkReplaceable(below, any -> true);
    return State.DIFFERENT;
  }

  /** Writes a file, which is never taken for an earlier one of Backlot's. */
  public void write(Path below, FileContents contents) throws IOException {
    write(below, any -> false, contents);
  }

  /**
   * Writes a file.
   *
   * @param isOwn tells whether Backlot wrote the file that is there for the same purpose
   */
  public void write(Path below, Predicate<Path> isOwn, FileContents contents) throws IOException {
    Path parent = createFolder(below);
    Path draft = draftsFor(parent).resolve("." + Disk.uniqueName() + ".part");
    try {
      try (OutputStream out =
          new BufferedOutputStream(
              Channels.newOutputStream(
                  FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)),
              PIECE)) {
        contents.writeTo(out);
      }
      if (needsMoving(draft, below, isOwn)) {
        LockedFiles.move(draft, place(below));
      }
    } finally {
      Disk.delete(draft);
    }
  }

  /**
   * Tells whether a finished draft differs from what is at its place, and fails if it may not go
   * there.
   */
  public boolean needsMoving(Path draft, Path below, Predicate<Path> isOwn) throws IOException {
    Path file = checked(below);
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return true;
    } else if (Files.isRegularFile(file) && Files.mismatch(draft, file) < 0) {
      return false;
    }
    checkReplaceable(below, isOwn);
    return true;
  }

  /**
   * Fails if there is a file that other bytes may not replace. An empty one has nothing to lose.
   */
  public void checkReplaceable(Path below, Predicate<Path> isOwn) throws IOException {
    Path file = place(below);
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return;
    } else if (read.contains(file)) {
      throw new IOException(file + " is one of the sources, which are never changed.");
    } else if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new IOException(file + " is already there, and is a link or a folder.");
    } else if (!overwrite && Files.size(file) > 0 && !isOwn.test(file)) {
      throw new InTheWay(file);
    }
  }

  /** Makes the folder that a file belongs in, and returns it. */
  public Path createFolder(Path below) throws IOException {
    Path parent = Disk.parent(checked(below));
    return Files.isDirectory(parent) ? parent : Files.createDirectories(parent);
  }

  private Path draftsFor(Path parent) {
    Path own = drafts;
    return own != null
            && onTheDraftsDisk.computeIfAbsent(parent, key -> isSameDisk(own, parent))
            && Files.isDirectory(own)
        ? own
        : parent;
  }

  private static boolean isSameDisk(Path drafts, Path parent) {
    try {
      return Files.getFileStore(Files.createDirectories(drafts)).equals(Files.getFileStore(parent))
          && Files.isWritable(drafts);
    } catch (IOException e) {
      return false;
    }
  }

  private Path checked(Path below) throws IOException {
    Path root = folder.toAbsolutePath();
    Path file = root.resolve(below.normalize());
    Path above = Disk.parent(file);
    while (above.startsWith(root) && !above.equals(root) && !Files.exists(above)) {
      above = Disk.parent(above);
    }
    if (below.getRoot() != null
        || below.normalize().startsWith("..")
        || !(above.equals(root) || Disk.real(above).startsWith(Disk.real(root)))) {
      throw new IOException(place(below) + " would lie outside " + folder + ".");
    }
    return file;
  }
}
