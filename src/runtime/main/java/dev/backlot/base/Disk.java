package dev.backlot.base;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.zip.CRC32C;

/** File operations that tolerate another process working in the same folders. */
public final class Disk {
  private Disk() {}

  public static Path parent(Path file) {
    return Objects.requireNonNullElse(file.getParent(), file);
  }

  public static String name(Path file) {
    return Objects.toString(file.getFileName(), "");
  }

  /** Returns a file's name without its extension. */
  public static String stem(String name) {
    return name.lastIndexOf('.') < 0 ? name : name.substring(0, name.lastIndexOf('.'));
  }

  /** Returns the extension in lower case and without the dot; empty if there is none. */
  public static String extension(Path file) {
    String name = name(file);
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  /** Returns the way from a folder to a file, with forward slashes. */
  public static String relative(Path folder, Path file) {
    return slashed(folder.relativize(file));
  }

  /** Returns a path with forward slashes. */
  public static String slashed(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }

  /** Like {@link #relative}, but gives the whole path of a file on another drive. */
  public static String portable(Path folder, Path file) {
    return Objects.equals(folder.getRoot(), file.getRoot())
        ? relative(folder, file)
        : file.toString();
  }

  /** Returns a name that no other process will choose, and that sorts after earlier ones. */
  public static String uniqueName() {
    return Long.toHexString(System.currentTimeMillis())
        + Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE).substring(6);
  }

  public static long nanos(FileTime time) {
    return time.to(TimeUnit.NANOSECONDS);
  }

  public static long checksum(Path file) throws IOException {
    CRC32C sum = new CRC32C();
    byte[] buffer = new byte[1 << 14];
    try (InputStream in = Files.newInputStream(file)) {
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        sum.update(buffer, 0, read);
      }
    }
    return sum.getValue();
  }

  /** Returns a folder's entries, sorted; none if it cannot be read. */
  public static List<Path> list(Path folder) {
    List<Path> entries = new ArrayList<>();
    try (var stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    } catch (IOException | DirectoryIteratorException e) {
      return List.of();
    }
    entries.sort(null);
    return entries;
  }

  /** Visits what is below a folder, each folder after its contents, and follows no link. */
  public static void walk(Path root, BiConsumer<Path, BasicFileAttributes> visitor) {
    List<BasicFileAttributes> open = new ArrayList<>();
    try {
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              if (attributes.isOther()) {
                // A junction, which Java takes for a folder.
                visitor.accept(folder, attributes);
                return FileVisitResult.SKIP_SUBTREE;
              }
              open.add(attributes);
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              visitor.accept(file, attributes);
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException vanished) {
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, IOException vanished) {
              visitor.accept(folder, open.remove(open.size() - 1));
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw new AssertionError("The visitor throws nothing.", e);
    }
  }

  /** Returns one file of a folder, followed by all the others below it in order of name. */
  public static List<Path> filesBelow(Path folder, Path first) {
    List<Path> files = new ArrayList<>();
    walk(
        folder,
        (file, attributes) -> {
          if (attributes.isRegularFile() && !file.equals(first)) {
            files.add(file);
          }
        });
    files.sort(null);
    files.add(0, first);
    return files;
  }

  /** Deletes as much of a file or a tree as it can. */
  public static void deleteTree(Path root) {
    walk(root, (path, attributes) -> delete(path));
  }

  /** Deletes a file or an empty folder, and tells whether it is gone. */
  public static boolean delete(Path path) {
    try {
      Files.deleteIfExists(path);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Returns the cause of a failure as the end of a sentence. */
  public static String explain(IOException failure) {
    if (failure instanceof FileSystemException e && e.getReason() == null) {
      if (e instanceof AccessDeniedException) {
        return "permission was denied for " + e.getFile();
      }
      if (e instanceof NoSuchFileException) {
        return e.getFile() + " does not exist";
      }
      if (e instanceof FileAlreadyExistsException) {
        return "a file is in the way at " + e.getFile();
      }
    }
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }

  /** Returns a file's path with an ending added, and a number too if that is taken. */
  public static Path unusedName(Path file, String ending) {
    Path unused = file.resolveSibling(name(file) + ending);
    for (int number = 2; Files.exists(unused); number++) {
      unused = file.resolveSibling(name(file) + ending + "-" + number);
    }
    return unused;
  }

  /** Returns a value that is equal for all the names of one file. */
  public static Object identity(Path file) {
    try {
      return Objects.requireNonNullElseGet(
          Files.readAttributes(file, BasicFileAttributes.class).fileKey(), () -> real(file));
    } catch (IOException e) {
      return file.toAbsolutePath().normalize();
    }
  }

  /** Tells whether any name in a relative path begins with a dot, as hidden ones do. */
  public static boolean isHidden(Path relative) {
    for (Path name : relative) {
      if (name.toString().startsWith(".") && !name.toString().matches("\\.\\.?")) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns a path with no link in it, so that ".." can be taken out; itself if it is not there.
   */
  public static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }
}
