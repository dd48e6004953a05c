package dev.backlot.marks;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes one edit, starting from the marks as they are in the database. */
public final class MarkEditor {
  private final Marks before;
  private final Map<Mark, String> rows;
  private final Set<Mark> touched = new LinkedHashSet<>();

  MarkEditor(Marks before) {
    this.before = before;
    this.rows = new HashMap<>(before.rows);
  }

  /** Says what is wrong with a name for a tag, a collection or a search, if anything. */
  public static Optional<String> mistakeIn(String name) {
    return name.isBlank()
        ? Optional.of("A name cannot be empty.")
        : name.matches("(?s).*[\"\\p{Cc}].*")
            ? Optional.of("A name cannot hold a double quote or a control character.")
            : Optional.empty();
  }

  /** Returns the marks as they were before this edit. */
  public Marks before() {
    return before;
  }

  /** Makes files favourites, tags them or puts them in a collection; or undoes that. */
  public void set(Mark.Kind kind, String name, Collection<Path> files, boolean on) {
    String spelt = before.spelling(kind, name);
    if (kind == Mark.Kind.COLLECTION && on) {
      put(new Mark(kind, spelt, null), "");
    }
    files.forEach(file -> put(new Mark(kind, spelt, file), on ? "" : null));
  }

  /** An empty text removes the note. */
  public void setNote(Collection<Path> files, String text) {
    files.forEach(
        file -> put(new Mark(Mark.Kind.NOTE, "", file), text.isBlank() ? null : text.strip()));
  }

  /** With no role, its name says again. */
  public void setRole(Path texture, Optional<String> role) {
    put(new Mark(Mark.Kind.ROLE, "", texture), role.orElse(null));
  }

  /** An empty name stands for every material, and takes the place of what each had. */
  public void tryOn(Path model, String material, List<Path> textures) {
    if (material.isEmpty()) {
      before
          .tried(model)
          .keySet()
          .forEach(name -> put(new Mark(Mark.Kind.TRIED, name, model), null));
    }
    put(
        new Mark(Mark.Kind.TRIED, material, model),
        textures.isEmpty() ? null : lines(model, textures));
  }

  static String lines(Path model, List<Path> textures) {
    return textures.stream()
        .map(file -> Disk.portable(Disk.parent(model), file))
        .collect(Collectors.joining("\n"));
  }

  public void saveSearch(String name, String query) {
    put(new Mark(Mark.Kind.SEARCH, before.spelling(Mark.Kind.SEARCH, name), null), query.strip());
  }

  public void setBudget(String search, boolean on) {
    put(new Mark(Mark.Kind.BUDGET, search, null), on ? "" : null);
  }

  private static boolean belongsTo(Mark mark, Mark.Kind kind, String name) {
    return (mark.kind() == Mark.Kind.BUDGET ? Mark.Kind.SEARCH : mark.kind()) == kind
        && mark.name().equals(name);
  }

  /** Renames a tag, a collection or a search. One that has the new name already takes it in. */
  public void rename(Mark.Kind kind, String from, String to) {
    String taken = before.spelling(kind, to);
    String name = taken.equals(from) ? to.strip() : taken;
    rekey(mark -> belongsTo(mark, kind, from) ? new Mark(mark.kind(), name, mark.file()) : mark);
  }

  public void delete(Mark.Kind kind, String name) {
    before.rows.keySet().stream()
        .filter(mark -> belongsTo(mark, kind, name))
        .forEach(mark -> put(mark, null));
  }

  /** Adds a root to the library, or takes it out. The marks of its files stay. */
  public void setRoot(Path root, boolean on) {
    put(new Mark(Mark.Kind.ROOT, "", root), on ? "" : null);
  }

  /** Points a root, and the marks of all that is below it, at a new place. */
  public void moveRoot(Path from, Path to) {
    move(file -> file.startsWith(from) ? to.resolve(from.relativize(file)) : file);
  }

  void move(UnaryOperator<Path> place) {
    rekey(
        mark ->
            mark.file() == null
                ? mark
                : new Mark(mark.kind(), mark.name(), place.apply(mark.file())));
  }

  /** Takes back earlier changes, but for rows that someone has changed again since. */
  public void revert(List<Mark.Change> changes) {
    for (Mark.Change change : changes) {
      if (Objects.equals(rows.get(change.mark()), change.after())) {
        put(change.mark(), change.before());
      }
    }
  }

  /** Adds marks from elsewhere, and loses nothing of either side. */
  public void merge(Marks other) {
    Map<List<Object>, String> spellings = new HashMap<>();
    other.rows.forEach(
        (mark, value) -> {
          String name =
              spellings.computeIfAbsent(
                  List.of(mark.kind(), CaseFold.of(mark.name())),
                  key ->
                      before.spelling(
                          mark.kind() == Mark.Kind.BUDGET ? Mark.Kind.SEARCH : mark.kind(),
                          mark.name()));
          merge(new Mark(mark.kind(), name, mark.file()), value);
        });
  }

  private void merge(Mark mark, String value) {
    String own = rows.get(mark);
    if (own == null) {
      put(mark, value);
    } else if (mark.kind() == Mark.Kind.NOTE && !own.contains(value)) {
      put(mark, value.contains(own) ? value : own + "\n" + value);
    } else if (mark.kind() == Mark.Kind.SEARCH && !own.equals(value)) {
      merge(new Mark(mark.kind(), mark.name() + " (other)", null), value);
    }
  }

  private void rekey(UnaryOperator<Mark> change) {
    Map<Mark, Mark> moves = new HashMap<>();
    rows.keySet().forEach(mark -> moves.put(mark, change.apply(mark)));
    moves.entrySet().removeIf(move -> move.getKey().equals(move.getValue()));
    Map<Mark, String> values = new HashMap<>(rows);
    moves.keySet().forEach(from -> put(from, null));
    moves.forEach((from, to) -> merge(to, Objects.requireNonNull(values.get(from))));
  }

  void put(Mark mark, @Nullable String value) {
    touched.add(mark);
    rows.compute(mark, (key, old) -> value);
  }

  List<Mark.Change> changes() {
    return touched.stream()
        .map(mark -> new Mark.Change(mark, before.rows.get(mark), rows.get(mark)))
        .filter(change -> !Objects.equals(change.before(), change.after()))
        .toList();
  }

  Marks result() {
    return new Marks(rows);
  }
}
