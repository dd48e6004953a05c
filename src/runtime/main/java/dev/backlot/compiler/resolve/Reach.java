package dev.backlot.compiler.resolve;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.base.OperatingSystem;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Where a model may take files from, since a downloaded one can name any file on the disk. That is
 * the folder that the user gave, the project around it, the usual texture folders one level up, and
 * the search folders. A link counts by where it leads, unless it is on the way to the model, and so
 * the user's own. Hidden files and folders are out of reach. Safe for any thread.
 */
public final class Reach {
  private static final List<String> PROJECT_MARKS =
      List.of(".git", "project.godot", "ProjectSettings", ".backlot");

  private final Set<Path> given = ConcurrentHashMap.newKeySet();
  private final Set<Path> givenFiles = ConcurrentHashMap.newKeySet();

  /** The real places of the models' folders, and of the folders on the way to them. */
  private final Set<Path> modelFolders = ConcurrentHashMap.newKeySet();

  /** The real places of what some model has named beyond its reach, or was made from that. */
  private final Set<Path> strangers = ConcurrentHashMap.newKeySet();

  private final Supplier<List<Path>> searchFolders;

  Reach(Supplier<List<Path>> searchFolders) {
    this.searchFolders = searchFolders;
  }

  /** Takes a folder, a zip or a file that the user has named. A file stands for its folder. */
  public void give(Path path) {
    Path place = path.toAbsolutePath().normalize();
    if (Location.isFolder(place)) {
      given.add(place);
    } else if (Location.isFile(place)) {
      given.add(Location.archiveOf(place).orElse(Disk.parent(place)));
      givenFiles.add(place);
    }
  }

  /** Replaces the given folders. It does not touch the disk. */
  public void setFolders(Collection<Path> folders) {
    given.addAll(folders);
    given.retainAll(Set.copyOf(folders));
  }

  /**
   * Returns the nearest folder at or above this one that is a project's, short of the home folder.
   */
  public static Optional<Path> projectAround(Path folder) {
    Path home = Disk.real(OperatingSystem.home());
    for (Path at = Location.real(folder); at != null && !home.startsWith(at); at = at.getParent()) {
      Path candidate = at;
      if (PROJECT_MARKS.stream().anyMatch(mark -> Location.exists(candidate.resolve(mark)))) {
        return Optional.of(at);
      }
    }
    return Optional.empty();
  }

  /** Tells whether a file that a model names is within its reach. */
  public boolean holds(Path model, Path file) {
    Path real = Location.real(file);
    Path folder = Disk.parent(model);
    Path root = rootOf(model).orElseGet(() -> Location.archiveOf(model).orElse(folder));
    boolean within =
        waysTo(folder, root).anyMatch(own -> isOpenlyBelow(real, Location.real(own)))
            || isAround(real, root, folder);
    if (!within) {
      strangers.add(real);
    }
    return within;
  }

  /** Says that the links on the way to a model are the user's own. */
  public void admit(Path model) {
    Path folder = Disk.parent(model);
    rootOf(model)
        .ifPresent(root -> waysTo(folder, root).map(Location::real).forEach(modelFolders::add));
  }

  /**
   * Says that a file, or all that is in a folder, was made from something beyond a model's reach.
   */
  public void withhold(Path path) {
    strangers.add(Location.real(path));
  }

  /**
   * Tells whether a file that is no model may be copied, compiled or uploaded in its own right. It
   * may not if only a model, or a link in a given folder, has led to it.
   */
  public boolean mayHandOn(Path file) {
    Path real = Location.real(file);
    if (givenFiles.contains(file)) {
      return true;
    } else if (upFrom(real).anyMatch(strangers::contains)) {
      return Stream.concat(given.stream(), searchFolders.get().stream())
          .anyMatch(folder -> isOpenlyBelow(real, Location.real(folder)));
    }
    Path root = rootOf(file).orElse(null);
    return root == null
        || real.equals(Location.real(root).resolve(root.relativize(file)))
        || isOpenlyBelow(real, Location.real(root))
        || isAround(real, root, root)
        || upFrom(real)
            .anyMatch(folder -> modelFolders.contains(folder) && isOpenlyBelow(real, folder));
  }

  /** Returns the sentences that say why a file is left out, and how to allow it. */
  public static String refusal(Path file) {
    Path real = Location.real(file);
    return "%s lies outside the given folder and its project, or is hidden, so it is left out. To allow it, add a search folder: --search %s"
        .formatted(real, Disk.parent(real));
  }

  private boolean isAround(Path real, Path root, Path modelFolder) {
    Path above = Location.real(Disk.parent(modelFolder));
    return (isOpenlyBelow(real, above)
            && above.relativize(real).getNameCount() > 1
            && Resolver.isUsualFolder(above.relativize(real).getName(0)))
        || searchFolders.get().stream()
            .anyMatch(folder -> isOpenlyBelow(real, Location.real(folder)))
        || projectAround(root).filter(project -> isOpenlyBelow(real, project)).isPresent();
  }

  /** Returns the outermost given folder that is this one, or lies above it. */
  public Optional<Path> givenAround(Path folder) {
    return upFrom(folder).filter(given::contains).reduce((inner, outer) -> outer);
  }

  private Optional<Path> rootOf(Path file) {
    return givenAround(Disk.parent(file));
  }

  private static Stream<Path> waysTo(Path folder, Path root) {
    return upFrom(folder).takeWhile(above -> above.startsWith(root));
  }

  private static Stream<Path> upFrom(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent);
  }

  private static boolean isOpenlyBelow(Path file, Path folder) {
    return file.startsWith(folder) && !Disk.isHidden(folder.relativize(file));
  }
}
