package dev.backlot.catalog;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Lists the assets below a folder, nearest first. Links are followed, after every real folder, and
 * a folder is listed once, so a loop of links ends and a file keeps its real name. An interrupt
 * stops the scan.
 */
public final class FolderScan {
  private static final Set<String> NOT_CONTENT =
      Set.of("__MACOSX", ".git", ".hg", ".svn", "store.blcache");

  private final Function<Path, Optional<AssetKind>> kinds;
  private final Visitor visitor;
  private final Deque<Path> folders = new ArrayDeque<>();
  private final Deque<Path> linkedFolders = new ArrayDeque<>();
  private final Set<Path> listed = new HashSet<>();

  /** Hears what a scan finds, in no particular order within a folder. */
  public interface Visitor {
    void asset(AssetFile file);

    /** Called for a folder or file that is there but cannot be read; the scan goes on. */
    void unreadable(Path path, String reason);

    /** Called before a folder is listed. */
    default void folder(Path folder) {}
  }

  private FolderScan(Function<Path, Optional<AssetKind>> kinds, Visitor visitor) {
    this.kinds = kinds;
    this.visitor = visitor;
  }

  /**
   * Scans a folder and all below it, or looks at one file.
   *
   * @param kinds tells an asset by its name
   */
  public static void scan(Path start, Function<Path, Optional<AssetKind>> kinds, Visitor visitor) {
    new FolderScan(kinds, visitor).run(start);
  }

  /** Returns whether a name is that of an archiver's, version control's or the cache's own file. */
  static boolean ignored(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.startsWith("._") || NOT_CONTENT.contains(name);
  }

  private void run(Path start) {
    look(start);
    while (!(folders.isEmpty() && linkedFolders.isEmpty()) && !stopped()) {
      list(folders.isEmpty() ? linkedFolders.remove() : folders.remove());
    }
  }

  private void list(Path folder) {
    try {
      if (!listed.add(folder.toRealPath())) {
        return;
      }
      visitor.folder(folder);
      try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
        for (Path child : children) {
          if (stopped()) {
            return;
          } else if (!ignored(child)) {
            look(child);
          }
        }
      }
    } catch (DirectoryIteratorException e) {
      failed(folder, Objects.requireNonNullElse(e.getCause(), e));
    } catch (IOException e) {
      failed(folder, e);
    }
  }

  private void look(Path path) {
    try {
      BasicFileAttributes facts = Files.readAttributes(path, BasicFileAttributes.class);
      if (facts.isDirectory()) {
        (Files.isSymbolicLink(path) ? linkedFolders : folders).add(path);
      } else if (facts.isRegularFile()) {
        long modified = facts.lastModifiedTime().toMillis();
        kinds
            .apply(path)
            .ifPresent(kind -> visitor.asset(new AssetFile(path, kind, facts.size(), modified)));
      }
    } catch (IOException e) {
      if (!Files.isSymbolicLink(path)) {
        failed(path, e);
      } else if (kinds.apply(path).isPresent()) {
        visitor.unreadable(path, "This link leads to no file.");
      }
    }
  }

  private void failed(Path path, Exception cause) {
    if (cause instanceof AccessDeniedException) {
      visitor.unreadable(path, "You do not have permission to read it.");
    } else if (!(cause instanceof NoSuchFileException)) {
      visitor.unreadable(path, "It cannot be read: " + cause.getMessage());
    }
  }

  private static boolean stopped() {
    return Thread.currentThread().isInterrupted();
  }
}
