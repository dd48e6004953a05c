package dev.backlot.base;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.zip.ZipException;

/**
 * Lists the files below a folder, nearest first. Links are followed, after every real folder, and a
 * folder is listed once, so a loop of links ends and a file keeps its real name. An interrupt stops
 * the scan.
 *
 * <p>Several threads ask the disk, because most of a scan is waiting for it. They send what they
 * find as steps for the calling thread, which alone keeps the scan's state.
 */
public final class FolderScan {
  private static final Set<String> NOT_CONTENT =
      Set.of("__MACOSX", ".git", ".hg", ".svn", "store.blcache", ".godot");
  private static final int LISTERS =
      Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors()));
  private static final int BATCH = 256;

  private final Predicate<Path> wanted;
  private final Visitor visitor;
  private final ExecutorService listers = Threads.pool("backlot-scan", LISTERS);
  private final BlockingQueue<List<Runnable>> batches = new LinkedBlockingQueue<>();

  /** In order, so that of two links to one folder it is always the same that names its files. */
  private final Queue<Path> linkedFolders = new PriorityQueue<>();

  private final Set<Path> listed = new HashSet<>();
  private int listing;

  /** Hears what a scan finds, in no particular order, on the thread that asked for it. */
  public interface Visitor {
    void file(Path file, BasicFileAttributes attributes);

    /** Called for a folder or file that is there but cannot be read; the scan goes on. */
    void unreadable(Path path, String reason);

    /** Called before a folder is listed and, unlike the others, on the thread that lists it. */
    default void folder(Path folder) {}

    /** Tells whether zips on disk are listed as folders. One that the scan starts in always is. */
    default boolean entersZips() {
      return false;
    }

    /** Called, where zips are entered, for an archive that cannot be. */
    default void closedArchive(Path file, BasicFileAttributes attributes, String advice) {
      unreadable(file, advice);
    }

    /** Called now and then while nothing is found, as during the pass through a Unity package. */
    default void waiting() {}

    /** Tells whether to list a folder. */
    default boolean enters(Path folder) {
      return true;
    }

    /** Tells whether a folder that has several names is listed under each, short of a loop. */
    default boolean wantsAliases() {
      return false;
    }
  }

  private FolderScan(Predicate<Path> wanted, Visitor visitor) {
    this.wanted = wanted;
    this.visitor = visitor;
  }

  /**
   * Scans a folder and all below it, or looks at one file.
   *
   * @param wanted chooses files by their names, on any thread
   */
  public static void scan(Path start, Predicate<Path> wanted, Visitor visitor) {
    new FolderScan(wanted, visitor).run(start);
  }

  /** Returns whether a name is that of an archiver's, version control's or a cache's own file. */
  public static boolean ignored(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.startsWith("._") || NOT_CONTENT.contains(name);
  }

  private void run(Path start) {
    try {
      lookAtStart(start).run();
      while (listing > 0 || !linkedFolders.isEmpty()) {
        if (listing > 0) {
          List<Runnable> steps = batches.poll(200, TimeUnit.MILLISECONDS);
          Objects.requireNonNullElse(steps, List.<Runnable>of(visitor::waiting))
              .forEach(Runnable::run);
        } else {
          enter(linkedFolders.remove());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      listers.shutdownNow();
    }
  }

  private Runnable lookAtStart(Path start) {
    if (Location.archiveOf(start).isEmpty()) {
      return look(start, start);
    }
    try {
      return inZip(start, Location.attributes(start));
    } catch (IOException e) {
      return () -> failed(start, e);
    }
  }

  /** Looks at an archive, or at something in a zip. */
  private Runnable inZip(Path path, BasicFileAttributes facts) {
    if (!facts.isDirectory() && wanted.test(path)) {
      return () -> visitor.file(path, facts);
    } else if (!facts.isDirectory() && !Location.isArchive(path)) {
      return () -> {};
    }
    Optional<String> advice = facts.isDirectory() ? Optional.empty() : Location.whyClosed(path);
    if (advice.isPresent()) {
      return () -> visitor.closedArchive(path, facts, advice.get());
    }
    return () -> {
      if (visitor.enters(path)) {
        listing++;
        listers.execute(() -> listPacked(path));
      }
    };
  }

  /** Opening an archive may take long, and must not hold up its neighbours. */
  private void lookLater(Path archive, BasicFileAttributes facts) {
    listing++;
    listers.execute(
        () -> {
          List<Runnable> steps = new ArrayList<>();
          try {
            steps.add(inZip(archive, facts));
          } finally {
            steps.add(() -> listing--);
            batches.add(steps);
          }
        });
  }

  private void listPacked(Path folder) {
    List<Runnable> steps = new ArrayList<>();
    try {
      Location.listPacked(folder)
          .forEach((child, facts) -> steps.add(ignored(child) ? () -> {} : inZip(child, facts)));
      List<String> stray = Location.isPacked(folder) ? List.of() : Location.strayNames(folder);
      if (!stray.isEmpty()) {
        steps.add(
            () ->
                visitor.unreadable(
                    folder,
                    "Names that do not lie inside the zip are left out, such as \""
                        + stray.get(0)
                        + "\"."));
      }
    } catch (IOException e) {
      steps.add(() -> failed(folder, e));
    } finally {
      steps.add(() -> listing--);
      batches.add(steps);
    }
  }

  private void enter(Path folder) {
    try {
      if (!EngineProject.isCache(folder)
          && visitor.enters(folder)
          && (listed.add(folder.toRealPath()) || (visitor.wantsAliases() && !isLoop(folder)))) {
        listing++;
        listers.execute(() -> list(folder));
      }
    } catch (IOException e) {
      failed(folder, e);
    }
  }

  private static boolean isLoop(Path folder) throws IOException {
    for (Path above = folder.getParent(); above != null; above = above.getParent()) {
      if (Files.isSameFile(above, folder)) {
        return true;
      }
    }
    return false;
  }

  private void list(Path folder) {
    List<Runnable> steps = new ArrayList<>();
    try {
      visitor.folder(folder);
      try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
        for (Path child : children) {
          // Taken once, since it keeps its text.
          Path name = Objects.requireNonNull(child.getFileName());
          if (listers.isShutdown()) {
            return;
          } else if (!ignored(name)) {
            steps.add(look(child, name));
          }
          if (steps.size() == BATCH) {
            batches.add(steps);
            steps = new ArrayList<>();
          }
        }
      }
    } catch (DirectoryIteratorException e) {
      steps.add(() -> failed(folder, Objects.requireNonNullElse(e.getCause(), e)));
    } catch (IOException e) {
      steps.add(() -> failed(folder, e));
    } finally {
      steps.add(() -> listing--);
      batches.add(steps);
    }
  }

  private Runnable look(Path path, Path name) {
    try {
      BasicFileAttributes facts = Files.readAttributes(path, BasicFileAttributes.class);
      if (facts.isDirectory()) {
        return Files.isSymbolicLink(path) ? () -> linkedFolders.add(path) : () -> enter(path);
      }
      if (facts.isRegularFile() && wanted.test(name)) {
        return () -> visitor.file(path, facts);
      }
      return facts.isRegularFile() && visitor.entersZips() && Location.isArchive(name)
          ? () -> lookLater(path, facts)
          : () -> {};
    } catch (IOException e) {
      if (!Files.isSymbolicLink(path)) {
        return () -> failed(path, e);
      }
      return wanted.test(name)
          ? () -> visitor.unreadable(path, "This link leads to no file.")
          : () -> {};
    }
  }

  private void failed(Path path, Exception cause) {
    if (cause instanceof AccessDeniedException) {
      visitor.unreadable(path, "You do not have permission to read it.");
    } else if (cause instanceof ZipException) {
      visitor.unreadable(path, "" + cause.getMessage());
    } else if (!(cause instanceof NoSuchFileException)) {
      visitor.unreadable(path, "It cannot be read: " + cause.getMessage());
    }
  }
}
