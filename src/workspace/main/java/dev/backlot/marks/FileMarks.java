package dev.backlot.marks;

import java.util.List;
import java.util.stream.Stream;

/** What the user has said of one file. Names are in alphabetical order. */
public record FileMarks(
    boolean favourite, List<String> tags, List<String> collections, String note) {
  public static final FileMarks NONE = new FileMarks(false, List.of(), List.of(), "");

  /** Tells whether it is a favourite, or has the tag, or is in the collection. */
  public boolean has(Mark.Kind kind, String name) {
    return kind == Mark.Kind.FAVOURITE
        ? favourite
        : (kind == Mark.Kind.TAG ? tags : collections).contains(name);
  }

  /** Returns the marks of two files together. */
  public FileMarks and(FileMarks other) {
    return equals(other)
        ? this
        : new FileMarks(
            favourite || other.favourite,
            union(tags, other.tags),
            union(collections, other.collections),
            note.contains(other.note) ? note : (note + "\n" + other.note).strip());
  }

  private static List<String> union(List<String> some, List<String> others) {
    return Stream.concat(some.stream(), others.stream())
        .distinct()
        .sorted(Marks.ALPHABETICAL)
        .toList();
  }

  FileMarks with(Mark mark, String value) {
    return new FileMarks(
        favourite || mark.kind() == Mark.Kind.FAVOURITE,
        mark.kind() == Mark.Kind.TAG ? plus(tags, mark.name()) : tags,
        mark.kind() == Mark.Kind.COLLECTION ? plus(collections, mark.name()) : collections,
        mark.kind() == Mark.Kind.NOTE ? value : note);
  }

  private static List<String> plus(List<String> names, String name) {
    return names.isEmpty() ? List.of(name) : union(names, List.of(name));
  }
}
