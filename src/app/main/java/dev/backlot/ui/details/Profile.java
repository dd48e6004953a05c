package dev.backlot.ui.details;

import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Totals;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.facts.Units;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.resolve.MissingFiles;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Details tab's text for one asset, less what changes as it loads. */
record Profile(Path file, String folder, String saved, List<Fact> facts, List<Note> notes) {
  private static final int MOST_NOTES = 12;

  /** Fields that others say better. */
  private static final Set<Field> LEFT_OUT =
      EnumSet.of(
          Field.METRES, Field.AREA, Field.METRES_PER_UNIT, Field.PARTS, Field.CLIPS, Field.MAP);

  record Fact(String name, String value) {}

  /** Something that the user should know, with the places that were tried if a file is missing. */
  record Note(Severity severity, String text, String places, String reference) {
    Note(Severity severity, String text, String places) {
      this(severity, text, places, "");
    }
  }

  enum Severity {
    ERROR,
    MISSING,
    OUTSIDE,
    WARNING
  }

  /** Takes a way to shorten paths. */
  static Profile of(CatalogEntry entry, List<String> loadFaults, Function<Path, String> shorten) {
    List<Fact> facts = new ArrayList<>();
    List<Note> notes = new ArrayList<>();
    Facts known = entry.facts().orElse(null);
    Description asset = entry.description();
    for (Field field : Field.values()) {
      String words = field.words(asset);
      if (!LEFT_OUT.contains(field)
          && !words.isEmpty()
          && !words.equals(field == Field.FACES ? "1" : "0")) {
        facts.add(new Fact(field.title(), words));
      }
    }
    if (known instanceof Facts.Failed failed) {
      notes.add(new Note(Severity.ERROR, failed.reason(), ""));
    }
    loadFaults.forEach(fault -> notes.add(new Note(Severity.WARNING, fault, "")));
    if (known != null) {
      addNotes(known, shorten, notes);
    }
    if (notes.size() > MOST_NOTES) {
      String rest =
          "And " + (notes.size() - MOST_NOTES) + " more. \"backlot inspect\" lists them all.";
      notes.subList(MOST_NOTES, notes.size()).clear();
      notes.add(new Note(Severity.WARNING, rest, ""));
    }
    return new Profile(
        entry.path(),
        shorten.apply(Disk.parent(entry.path())),
        Units.date(Instant.ofEpochMilli(entry.file().modified())),
        facts,
        notes);
  }

  private static void addNotes(Facts known, Function<Path, String> shorten, List<Note> notes) {
    List<String> warnings = new ArrayList<>(known.warnings());
    for (Reference reference : known.references()) {
      String quoted = "\"" + reference.written() + "\"";
      Path found = reference.found();
      if (found == null) {
        String own = MissingFiles.warning(reference);
        warnings.remove(own);
        String places = reference.tried().stream().map(shorten).collect(Collectors.joining(",  "));
        notes.add(
            new Note(
                Severity.MISSING,
                own,
                places.isEmpty() ? "" : "Tried: " + places,
                reference.written()));
      } else if (reference.outside() != null) {
        Path real = Objects.requireNonNull(reference.outside());
        notes.add(
            new Note(
                Severity.OUTSIDE,
                real
                    + " lies outside this folder and its project, or is hidden. It is shown here, but never copied, exported or uploaded.",
                "",
                real.toString()));
      } else if (reference.guessed()) {
        String text =
            quoted
                + " is not where the file says. Backlot uses "
                + shorten.apply(found)
                + "; an engine may not find it.";
        notes.add(new Note(Severity.WARNING, text, ""));
      }
    }
    warnings.forEach(warning -> notes.add(new Note(Severity.WARNING, warning, "")));
  }

  /** Returns what some assets come to together. A texture that several share counts once. */
  static List<Fact> totals(List<CatalogEntry> entries) {
    Totals sums = Totals.of(entries);
    String more = sums.partial() ? "+" : "";
    LongFunction<String> count = Units::count;
    return Stream.of(
            new Fact(
                "Models",
                count.apply(
                    entries.stream().filter(entry -> entry.kind() == AssetKind.MODEL).count())),
            new Fact(
                "Textures",
                count.apply(
                    entries.stream().filter(entry -> entry.kind() == AssetKind.TEXTURE).count())),
            new Fact("Triangles", count.apply(sums.triangles()) + more),
            new Fact("Memory", Units.bytes(sums.memory()) + more),
            new Fact(
                "Files",
                Units.bytes(entries.stream().mapToLong(entry -> entry.file().bytes()).sum())))
        .filter(fact -> !fact.value.equals("0"))
        .toList();
  }
}
