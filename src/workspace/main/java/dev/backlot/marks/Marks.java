package dev.backlot.marks;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that the user keeps, at one moment. Immutable. */
public final class Marks {
  static final Comparator<String> ALPHABETICAL =
      String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder());

  public static final Marks NONE = new Marks(Map.of());

  final Map<Mark, String> rows;
  private final Map<Path, FileMarks> files = new HashMap<>();
  private final Map<Mark.Kind, Set<String>> names = new EnumMap<>(Mark.Kind.class);
  private final Map<Path, Map<String, String>> tried = new HashMap<>();
  private final List<Path> roots = new ArrayList<>();
  private final Memo unmarked = new Memo(new Object(), FileMarks.NONE);

  Marks(Map<Mark, String> rows) {
    this.rows = rows;
    rows.forEach(
        (mark, value) -> {
          Path file = mark.file();
          if (file != null && mark.kind() == Mark.Kind.ROOT) {
            roots.add(file);
          } else if (file != null && mark.kind() != Mark.Kind.FILE) {
            files.put(file, of(file).with(mark, value));
          }
          if (file != null && mark.kind() == Mark.Kind.TRIED) {
            tried.computeIfAbsent(file, model -> new TreeMap<>()).put(mark.name(), value);
          } else if (!mark.name().isEmpty()) {
            names.computeIfAbsent(mark.kind(), kind -> new HashSet<>()).add(mark.name());
          }
        });
    roots.sort(
        Comparator.comparing(Disk::name, ALPHABETICAL).thenComparing(Comparator.naturalOrder()));
  }

  /** One file's marks, for a caller to keep in place of looking them up again. */
  public record Memo(Object edition, FileMarks marks) {}

  public boolean isCurrent(@Nullable Memo memo) {
    return memo != null && memo.edition == unmarked.edition;
  }

  public Memo memo(Path file) {
    FileMarks own = files.get(file);
    return own == null ? unmarked : new Memo(unmarked.edition, own);
  }

  public FileMarks of(Path file) {
    return files.getOrDefault(file, FileMarks.NONE);
  }

  /** Returns the files that have any mark, whether or not they are there. */
  public Set<Path> files() {
    return Collections.unmodifiableSet(files.keySet());
  }

  /** Tells whether a marked file has been looked at, so that it can be known elsewhere. */
  public boolean knows(Path file) {
    return MarkFollower.identity(this, file).isPresent();
  }

  /** Returns the library's folders and zips, by name. */
  public List<Path> roots() {
    return Collections.unmodifiableList(roots);
  }

  /** Returns the tags, the collections or the saved searches, in alphabetical order. */
  public List<String> names(Mark.Kind kind) {
    return names.getOrDefault(kind, Set.of()).stream().sorted(ALPHABETICAL).toList();
  }

  /** Returns a name as it is already spelt, whatever its letter case, or else as typed. */
  public String spelling(Mark.Kind kind, String typed) {
    String folded = CaseFold.of(typed.strip());
    return names.getOrDefault(kind, Set.of()).stream()
        .filter(name -> CaseFold.of(name).equals(folded))
        .findAny()
        .orElse(typed.strip());
  }

  /** Returns a saved search's query. */
  public Optional<String> query(String search) {
    return Optional.ofNullable(rows.get(new Mark(Mark.Kind.SEARCH, search, null)));
  }

  /** Returns what the user has said that a texture is a map of. */
  public Optional<String> role(Path texture) {
    return Optional.ofNullable(rows.get(new Mark(Mark.Kind.ROLE, "", texture)));
  }

  /**
   * Returns the textures that are tried on a model, by material. The empty name, for all, is first.
   */
  public Map<String, List<Path>> tried(Path model) {
    Map<String, List<Path>> files = new LinkedHashMap<>();
    tried
        .getOrDefault(model, Map.of())
        .forEach(
            (material, lines) ->
                files.put(
                    material,
                    lines.lines().map(line -> model.resolveSibling(line).normalize()).toList()));
    return files;
  }

  /** Tells whether a texture is tried on any model. */
  public boolean isTried(Path texture) {
    return tried.keySet().stream()
        .anyMatch(model -> tried(model).values().stream().anyMatch(maps -> maps.contains(texture)));
  }
}
