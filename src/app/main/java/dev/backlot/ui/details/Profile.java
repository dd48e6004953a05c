package dev.backlot.ui.details;

import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Measure;
import dev.backlot.catalog.entry.Units;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.resolve.MissingFiles;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The Details tab's text for one asset, less what changes as it loads. */
record Profile(Path file, String folder, String saved, List<Fact> facts, List<Note> notes) {
  private static final int MOST_NOTES = 12;
  private static final int CLIPS_NAMED = 4;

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
    if (known instanceof Facts.OfModel model) {
      describe(model, facts);
      Measure.texelDensity(entry)
          .ifPresent(density -> facts.add(new Fact("Texel density", densityText(density))));
    } else if (known instanceof Facts.OfTexture texture) {
      describe(texture.texture(), facts);
    } else if (known instanceof Facts.Failed failed) {
      notes.add(new Note(Severity.ERROR, failed.reason(), ""));
    }
    facts.add(new Fact("File", Measure.SIZE.words(entry)));
    if (Measure.MEMORY.of(entry).isPresent()) {
      facts.add(new Fact("Memory", Measure.MEMORY.words(entry)));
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

  private static String densityText(double density) {
    if (density == 0) {
      return "flat colours";
    }
    return (density < 100 ? Units.figure(density) : Units.count(Math.round(density))) + " px/m";
  }

  private static void describe(Facts.OfModel known, List<Fact> facts) {
    ModelFacts model = known.model();
    facts.add(new Fact("Triangles", Units.count(model.triangles())));
    facts.add(new Fact("Vertices", Units.count(model.vertices())));
    if (model.lines() > 0) {
      facts.add(new Fact("Lines", Units.count(model.lines())));
    }
    if (model.points() > 0) {
      facts.add(new Fact("Points", Units.count(model.points())));
    }
    Vec3 size = model.bounds().size();
    String extent = Units.lengths(model.metresPerUnit(), size.x(), size.y(), size.z());
    facts.add(new Fact("Size", extent + ", " + model.up() + " up"));
    facts.add(new Fact("Materials", Units.count(known.makeup().materials())));
    if (!known.clips().isEmpty()) {
      List<String> clips = known.clips();
      facts.add(
          new Fact(
              "Clips",
              clips.size() > CLIPS_NAMED ? Units.count(clips.size()) : String.join(", ", clips)));
    }
  }

  private static void describe(TextureFacts texture, List<Fact> facts) {
    String faces = texture.faces() > 1 ? ", cube map" : "";
    facts.add(new Fact("Pixels", texture.width() + " × " + texture.height() + faces));
    facts.add(new Fact("Format", texture.encoding()));
    facts.add(new Fact("Alpha", texture.alpha() ? "yes" : "opaque"));
    Vec4 mean = texture.mean();
    if (mean != null) {
      facts.add(
          new Fact(
              "Mean RGBA",
              String.format(
                  Locale.ROOT, "%.0f, %.0f, %.0f, %.0f", mean.x(), mean.y(), mean.z(), mean.w())));
    }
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
}
