package dev.backlot.compiler.resolve;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.base.FolderIndex;
import dev.backlot.base.Location;
import dev.backlot.base.Spelling;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Reference;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that one source refers to. It looks where the reference points, then beside the
 * file that makes it and in the usual texture folders, then in the user's search folders.
 */
public final class Resolver {
  private static final List<String> USUAL_FOLDERS =
      List.of("textures", "texture", "tex", "maps", "images", "materials");

  /** How many of the folders in a path from another machine may have been copied with the file. */
  private static final int FOLDERS_KEPT = 3;

  private static final int LONGEST_REFERENCE = 4096;

  /** Begins a path that is looked for only where it points, such as a sidecar's. */
  private static final String EXACT = "exact:";

  private static final String GODOT_ROOT = "res://";

  private final Path source;
  private final FolderIndex index;
  private final ProjectLookup projects;
  private final List<Path> searchFolders;
  private final Map<String, Path> located;
  private final Function<Path, Input> reach;
  private final boolean confined;
  private final Consumer<Input> consulted;

  /**
   * @param located the files that the user has chosen for the source's references
   * @param reach judges a file that has been found
   * @param confined whether a file beyond the source's reach counts as absent
   * @param consulted hears of everything that an answer depends on
   */
  Resolver(
      Path source,
      FolderIndex index,
      ProjectLookup projects,
      List<Path> searchFolders,
      Map<String, Path> located,
      Function<Path, Input> reach,
      boolean confined,
      Consumer<Input> consulted) {
    this.source = source;
    this.index = index;
    this.projects = projects;
    this.searchFolders = searchFolders;
    this.located = located;
    this.reach = reach;
    this.confined = confined;
    this.consulted = consulted;
  }

  /** Tells whether a folder has one of the names under which textures are looked for. */
  public static boolean isUsualFolder(Path name) {
    return USUAL_FOLDERS.contains(CaseFold.of(name));
  }

  public Reference resolve(String written, Path from, Reference.Kind kind) {
    Search search = new Search(written.length() > LONGEST_REFERENCE ? "" : written);
    Path folder = Disk.parent(from);
    boolean certain = written.startsWith(EXACT) || ProjectLookup.takes(written);
    Path found = certain || written.startsWith(GODOT_ROOT) ? search.inProject(written, from) : null;
    found = found == null && !certain ? search.run(folder, located.get(written)) : found;
    boolean guessed = found != null && !search.faithful.contains(found);
    Path outside =
        found == null
            ? search.outside.stream().findFirst().orElse(null)
            : search.outside.contains(found) ? found : null;
    outside = outside == null ? null : Location.real(outside);
    return new Reference(plain(written), kind, found, guessed, outside, List.copyOf(search.tried));
  }

  private static Optional<Path> join(Path folder, String name) {
    try {
      return Optional.of(folder.resolve(name));
    } catch (InvalidPathException e) {
      // It is no file name on this system.
      return Optional.empty();
    }
  }

  private final class Search {
    private final List<Spelling> spellings;
    private final Set<Path> faithful = new LinkedHashSet<>();
    private final Set<Path> probed = new LinkedHashSet<>();
    private final Set<Path> tried = new LinkedHashSet<>();

    private final Set<Path> outside = new LinkedHashSet<>();

    Search(String written) {
      spellings = Spelling.of(written);
    }

    @Nullable Path run(Path folder, @Nullable Path chosen) {
      Path found = whereItPoints(folder);
      Path home = Disk.parent(source);
      for (Path near : List.of(folder, home)) {
        found = found == null ? below(near) : found;
      }
      if (found == null) {
        // The FBX SDK unpacks a model's textures into NAME.fbm.
        String stem = Disk.stem(Disk.name(source));
        found = join(home, stem + ".fbm").map(unpacked -> in(unpacked, 0)).orElse(null);
      }
      found = found == null ? inUsualFolders(Disk.parent(home)) : found;
      if (found == null) {

        consulted.accept(InputStamps.searched(source, searchFolders, located));
        found = chosen == null ? null : probe(chosen, true);
        for (Path added : searchFolders) {
          found = found == null ? below(added) : found;
        }
      }
      return found;
    }

    /** Follows one of an engine's ways to name a file. */
    @Nullable Path inProject(String written, Path from) {
      Path folder = Disk.parent(from);
      Stream<Path> places;
      if (written.startsWith(EXACT)) {
        places = new Spelling(written.substring(EXACT.length()), true).in(folder).stream();
      } else if (written.startsWith(GODOT_ROOT)) {
        // A part of a project, such as an add-on, may have been taken out with its folders.
        places =
            EngineProject.godotRoot(folder)
                .map(Stream::of)
                .orElseGet(() -> EngineProject.upFrom(folder).limit(8))
                .flatMap(
                    root ->
                        new Spelling(written.substring(GODOT_ROOT.length()), true)
                            .in(root).stream());
      } else {
        Optional<Path> declaring = projects.find(written, folder);
        if (declaring.isEmpty()) {
          consulted.accept(new Input(Input.Kind.ID, from, written));
        }
        places = declaring.stream();
      }
      for (Path place : places.map(Path::normalize).toList()) {
        Path found = probe(place, false);
        if (found != null) {
          faithful.add(written.startsWith(GODOT_ROOT) ? place : found);
          return found;
        }
      }
      return null;
    }

    /** An exact match under any spelling beats one in another letter case. */
    private @Nullable Path whereItPoints(Path folder) {
      List<Path> alike = new ArrayList<>();
      for (Spelling spelling : spellings) {
        Path place = spelling.in(folder).orElse(null);
        if (place == null) {
          continue;
        }
        Path plain = place.normalize();
        if (spelling.faithful()) {
          faithful.add(place);
          faithful.add(plain);
        }
        Path found = probe(place, Path.of(spelling.text()).getRoot() != null);
        if (plain.equals(found) || place.equals(found)) {
          return found;
        }
        if (found != null) {
          alike.add(found);
        }
        if (spelling.text().indexOf('\\') < 0) {
          tried.add(plain);
        }
      }
      return alike.isEmpty() ? null : alike.get(0);
    }

    private @Nullable Path below(Path folder) {
      Path found = in(folder, FOLDERS_KEPT);
      return found == null ? inUsualFolders(folder) : found;
    }

    private @Nullable Path inUsualFolders(Path folder) {
      for (String name : USUAL_FOLDERS) {
        Path found = in(folder.resolve(name), 1);
        if (found != null) {
          return found;
        }
      }
      return null;
    }

    /** Looks for the end of the reference in a folder, the longest end first. */
    private @Nullable Path in(Path folder, int foldersKept) {
      for (int kept = foldersKept; kept >= 0; kept--) {
        for (Spelling spelling : spellings) {
          List<String> names = spelling.names();
          if (names.size() <= kept) {
            continue;
          }
          String end = String.join("/", names.subList(names.size() - kept - 1, names.size()));
          Path place = join(folder, end).filter(path -> path.startsWith(folder)).orElse(null);
          if (place == null || probed.contains(place)) {
            continue;
          }
          Path found = probe(place, false);
          if (found != null) {
            return found;
          }
          if (!index.folders(Disk.parent(place)).isEmpty()) {
            tried.add(place);
          }
        }
      }
      return null;
    }

    private @Nullable Path probe(Path place, boolean absolute) {
      probed.add(place);
      Optional<Path> found = index.file(place);
      consulted.accept(InputStamps.lookedUp(place, absolute, found));
      Optional<Input> judged = found.map(reach);
      judged.ifPresent(consulted);
      if (judged.filter(InputStamps::isOutside).isPresent()) {
        outside.add(found.get());
        return confined ? null : found.get();
      }
      return found.orElse(null);
    }
  }

  /** Returns a reference as the user knows it, without a word that says how to look for it. */
  public static String plain(String reference) {
    return reference.replaceFirst("^(exact|named):", "");
  }
}
