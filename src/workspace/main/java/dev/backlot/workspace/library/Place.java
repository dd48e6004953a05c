package dev.backlot.workspace.library;

import dev.backlot.marks.Mark;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something in the sidebar whose assets can be listed.
 *
 * @param name of a tag, a collection or a saved search; for a folder, its root's path
 * @param below a folder's path from its root, with forward slashes
 */
public record Place(Kind kind, String name, String below) {
  public static final Place NOWHERE = new Place(Kind.NOWHERE, "", "");
  public static final Place EVERYTHING = new Place(Kind.EVERYTHING, "", "");
  public static final Place FAVOURITES = new Place(Kind.FAVOURITES, "", "");
  public static final Place PROBLEMS = new Place(Kind.PROBLEMS, "", "");

  /** These names are stored. */
  public enum Kind {
    NOWHERE,
    FOLDER,
    EVERYTHING,
    FAVOURITES,
    TAG,
    COLLECTION,
    SEARCH,
    PROBLEMS,
    GROUP
  }

  /** Returns the place of a group that is held. */
  public static Place group(String name) {
    return new Place(Kind.GROUP, name, "");
  }

  public static Place folder(Path root, String below) {
    return new Place(Kind.FOLDER, root.toString(), below);
  }

  /** Returns the place of a tag, a collection or a saved search. */
  public static Place of(Mark.Kind kind, String name) {
    return new Place(Kind.valueOf(kind.name()), name, "");
  }

  public Optional<Path> root() {
    return kind == Kind.FOLDER ? Optional.of(Path.of(name)) : Optional.empty();
  }

  /** Returns the kind of mark that makes this place. */
  public Optional<Mark.Kind> mark() {
    return switch (kind) {
      case FAVOURITES -> Optional.of(Mark.Kind.FAVOURITE);
      case TAG, COLLECTION, SEARCH -> Optional.of(Mark.Kind.valueOf(kind.name()));
      case NOWHERE, FOLDER, EVERYTHING, PROBLEMS, GROUP -> Optional.empty();
    };
  }

  /** Tells whether assets can be put into it and taken out. */
  public boolean takesAssets() {
    return mark().isPresent() && kind != Kind.SEARCH;
  }

  /** Returns the names that lead to it: its root's and its folders', or its own. */
  public List<String> trail() {
    return switch (kind) {
      case NOWHERE -> List.of();
      case EVERYTHING -> List.of("All assets");
      case FAVOURITES -> List.of("Favourites");
      case PROBLEMS -> List.of("Problems");
      case TAG, COLLECTION, SEARCH, GROUP -> List.of(name);
      case FOLDER ->
          Stream.concat(
                  Stream.of(Objects.toString(Path.of(name).getFileName(), name)),
                  Stream.of(below.split("/", -1)).filter(folder -> !folder.isEmpty()))
              .toList();
    };
  }

  public String title() {
    return trail().isEmpty() ? "" : trail().get(trail().size() - 1);
  }
}
