package dev.backlot.catalog.search;

import dev.backlot.base.CaseFold;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Measures;
import dev.backlot.catalog.entry.Names;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.problems.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A search, such as {@code crate type:model tris>50k}. Every term must hold. A term that is still
 * being typed is ignored, and one that cannot be understood is ignored and reported.
 */
public final class Query implements Predicate<CatalogEntry> {
  private static final Pattern TERM = Pattern.compile("(-?)(?:\"([^\"]*)\"?|(\\S+))");
  private static final Pattern SPACED_OPERATOR = Pattern.compile(" *([<>]=?) *");
  private static final Pattern FILTER = Pattern.compile("([a-z]+)(:?[<>]=?|:|=)(.*)");
  private static final Pattern AMOUNT = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([kmg]?)b?");

  private static final Map<String, Function<CatalogEntry, OptionalLong>> MEASURES =
      Map.of(
          "tris", Measures::triangles,
          "triangles", Measures::triangles,
          "verts", Measures::vertices,
          "vertices", Measures::vertices,
          "width", Measures::width,
          "height", Measures::height,
          "size", entry -> OptionalLong.of(entry.file().bytes()));

  private final List<Predicate<CatalogEntry>> terms = new ArrayList<>();
  private final List<String> mistakes = new ArrayList<>();
  private final Survey survey;
  private final Predicate<CatalogEntry> loaded;
  private boolean usesFacts;
  private boolean usesLoader;

  /** Parses a search over what a survey found and what is loaded. */
  public Query(String text, Survey survey, Predicate<CatalogEntry> loaded) {
    this.survey = survey;
    this.loaded = loaded;
    Matcher term = TERM.matcher(SPACED_OPERATOR.matcher(CaseFold.of(text)).replaceAll("$1"));
    while (term.find()) {
      int before = terms.size();
      if (term.group(2) != null) {
        addName(term.group(2));
      } else {
        addWord(term.group(3));
      }
      if (!term.group(1).isEmpty() && terms.size() > before) {
        terms.set(before, terms.get(before).negate());
      }
    }
  }

  @Override
  public boolean test(CatalogEntry entry) {
    for (Predicate<CatalogEntry> term : terms) {
      if (!term.test(entry)) {
        return false;
      }
    }
    return true;
  }

  /** Returns a sentence for each term that was not understood. */
  public List<String> mistakes() {
    return List.copyOf(mistakes);
  }

  /** Returns whether the result can change as facts fill in. */
  public boolean usesFacts() {
    return usesFacts;
  }

  /** Returns whether the result can change as assets load and unload. */
  public boolean usesLoader() {
    return usesLoader;
  }

  private void addWord(String word) {
    Matcher filter = FILTER.matcher(word);
    if (!filter.matches()) {
      addName(word.replace('\\', '/'));
      return;
    }
    String field = filter.group(1);
    String value = filter.group(3);
    Function<CatalogEntry, OptionalLong> measure = MEASURES.get(field);
    if (measure == null && !List.of("type", "ext", "is").contains(field)) {
      if (filter.group(2).equals("=")) {
        addName(word);
      } else {
        mistakes.add(
            "'" + field + "' is no filter. Try type, ext, is, tris, verts, width, height or size.");
      }
    } else if (value.isEmpty()) {
      return;
    } else if (measure != null) {
      addComparison(field, measure, filter.group(2), value);
    } else if (field.equals("ext")) {
      String ending = value.startsWith(".") ? value : "." + value;
      terms.add(entry -> entry.foldedName().endsWith(ending));
    } else {
      addChoice(field, value);
    }
  }

  private void addName(String text) {
    Function<CatalogEntry, String> subject =
        text.contains("/")
            ? entry -> entry.foldedFolder().concat(entry.foldedName())
            : CatalogEntry::foldedName;
    if (text.contains("*") || text.contains("?")) {
      String pattern = text.contains("/") ? "*" + text : text;
      terms.add(entry -> Names.matches(pattern, subject.apply(entry)));
    } else {
      terms.add(entry -> subject.apply(entry).contains(text));
    }
  }

  private void addChoice(String field, String value) {
    List<String> choices =
        field.equals("type")
            ? List.of("model", "texture")
            : List.of("failed", "loaded", "unused", "missing", "duplicate", "animated", "warning");
    String choice =
        choices.stream()
            .filter(whole -> whole.startsWith(value) || value.equals(whole + "s"))
            .findFirst()
            .orElse("");
    switch (choice) {
      case "model", "texture" -> {
        AssetKind kind = AssetKind.valueOf(choice.toUpperCase(Locale.ROOT));
        terms.add(entry -> entry.kind() == kind);
      }
      case "loaded" -> {
        usesLoader = true;
        terms.add(loaded);
      }
      case "unused" -> addFact(survey::isUnused);
      case "duplicate" -> addFact(survey::isDuplicate);
      case "failed" -> addFact(known(facts -> facts instanceof Facts.Failed));
      case "missing" -> addFact(known(facts -> !facts.missing().isEmpty()));
      case "warning" -> addFact(known(Facts::needsAttention));
      case "animated" ->
          addFact(known(facts -> facts instanceof Facts.OfModel m && !m.clips().isEmpty()));
      default -> mistakes.add("'" + field + ":' takes " + String.join(", ", choices) + ".");
    }
  }

  private void addComparison(
      String field, Function<CatalogEntry, OptionalLong> measure, String operator, String value) {
    Matcher amount = AMOUNT.matcher(value.replace(",", ""));
    if (!amount.matches()) {
      mistakes.add("'" + value + "' is no number. Try " + field + ">50k.");
      return;
    }
    // A 4k texture is 4096 pixels wide; everything else counts in thousands.
    int thousand = field.equals("width") || field.equals("height") ? 1024 : 1000;
    int power = amount.group(2).isEmpty() ? 0 : "kmg".indexOf(amount.group(2)) + 1;
    long bound = Math.round(Double.parseDouble(amount.group(1)) * Math.pow(thousand, power));
    boolean below = operator.contains("<");
    boolean above = operator.contains(">");
    boolean equal = operator.contains("=") || !(below || above);
    usesFacts |= !field.equals("size");
    terms.add(
        entry -> {
          OptionalLong found = measure.apply(entry);
          long number = found.orElse(0);
          return found.isPresent() && (number < bound ? below : number > bound ? above : equal);
        });
  }

  private void addFact(Predicate<CatalogEntry> term) {
    usesFacts = true;
    terms.add(term);
  }

  private static Predicate<CatalogEntry> known(Predicate<Facts> test) {
    return entry -> entry.facts().filter(test).isPresent();
  }
}
