package dev.backlot.catalog.search;

import dev.backlot.base.CaseFold;
import dev.backlot.catalog.appearance.Colour;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Names;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.facts.MapSize;
import dev.backlot.catalog.words.Verdict;
import dev.backlot.compiler.Reference;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Affine;
import dev.backlot.marks.FileMarks;
import dev.backlot.marks.Mark;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the words of one search into tests, and notes what it does not understand. */
final class Terms {
  private static final Pattern FILTER = Pattern.compile("(?s)([a-z]+)(:?[<>]=?|:|=)(.*)");
  private static final Pattern BY_LOOK = Pattern.compile("(?is)(like|colou?r)[:=](.*)");
  private static final Pattern AMOUNT = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([kmg]?)b?");
  private static final Pattern LENGTH = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)(|m|mm|cm|km?)");
  private static final Map<String, Double> METRES =
      Map.of("mm", 0.001, "cm", 0.01, "k", 1000.0, "km", 1000.0);
  private static final Pattern AGE = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?)(min|h|d|w|mo|y)?");
  private static final Map<String, Long> MINUTES =
      Map.of("min", 1L, "h", 60L, "d", 1440L, "w", 7 * 1440L, "mo", 30 * 1440L, "y", 365 * 1440L);
  private static final Map<String, Field> MEASURES =
      Stream.concat(
              Field.measures().stream().map(measure -> Map.entry(measure.term(), measure)),
              Map.of(
                  "triangles", Field.TRIANGLES, "vertices", Field.VERTICES, "meters", Field.METRES)
                  .entrySet()
                  .stream())
          .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  static final List<String> FIELDS =
      Stream.concat(
              Stream.of(
                  "name", "colour", "like", "type", "ext", "is", "tag", "in", "note", "modified"),
              Field.measures().stream().map(Field::term))
          .toList();
  static final List<String> COLOURS = Stream.of(Colour.values()).map(Colour::word).toList();
  static final List<String> KINDS = List.of("model", "texture", "archive");
  static final List<String> STATES =
      List.of(
          "failed",
          "favourite",
          "loaded",
          "unused",
          "missing",
          "duplicate",
          "animated",
          "warning",
          "guessed",
          "npot",
          "nouv",
          "lookalike",
          Limit.OFF_FLOOR,
          "overlapping");

  /** What each state says of an asset that a budget finds by it. */
  private static final Map<String, String> FAULTS =
      Map.of(
          Limit.OFF_FLOOR,
          "Its pivot is not on its floor.",
          "overlapping",
          "Its UVs overlap.",
          "nouv",
          "Some of its faces have no UVs.",
          "npot",
          "A texture's side is no power of two.",
          "missing",
          "It names a file that is not there.",
          "guessed",
          "It names a file by a path that an engine may not find.",
          "unused",
          "Nothing uses it.",
          "duplicate",
          "Another file has the same contents.");

  /** The terms that can be worded as rules, each with its test. */
  final Map<Limit, Predicate<CatalogEntry>> limits = new LinkedHashMap<>();

  private boolean negated;

  final List<String> mistakes = new ArrayList<>();
  final List<String> hints = new ArrayList<>();
  boolean usesFacts;
  boolean usesLoader;
  boolean usesAppearance;
  boolean usesWords;
  boolean asksForUnused;
  boolean asksForTwins;
  @Nullable Path example;
  private final SearchContext context;

  Terms(SearchContext context) {
    this.context = context;
  }

  /**
   * Tells a word from a filter, and from what is meant letter for letter: a quote, a pattern, a
   * path or a file's name.
   */
  static boolean isPlain(String typed) {
    return typed.codePoints().anyMatch(Character::isLetterOrDigit)
        && typed.chars().noneMatch(letter -> "\":<>=*?/\\.".indexOf(letter) >= 0);
  }

  /** To leave out "car" is not to leave out carpets, so negated words must be whole. */
  Term words(String typed, boolean negated) {
    PlainWords words = new PlainWords(typed, context, negated);
    usesFacts = true;
    usesWords |= !negated;
    usesAppearance |= words.namesColour;
    return words;
  }

  /** Returns nothing for a term that is to be ignored. */
  Optional<Term> parse(String typed, boolean negated) {
    this.negated = negated;
    Matcher byLook = BY_LOOK.matcher(typed);
    if (!byLook.matches()) {
      return isPlain(typed) ? Optional.of(words(typed, negated)) : filter(typed).map(Term::of);
    }
    String value = byLook.group(2).replaceAll("\"(\"?)", "$1");
    return byLook.group(2).matches("\"*")
        ? Optional.empty()
        : byLook.group(1).equalsIgnoreCase("like")
            ? like(value, negated)
            : colour(CaseFold.of(value));
  }

  private Optional<Term> colour(String value) {
    Colour colour =
        Colour.named(value)
            .or(
                () ->
                    Stream.of(Colour.values())
                        .filter(whole -> whole.word().startsWith(value))
                        .findFirst())
            .orElse(null);
    if (colour == null) {
      return mistake(
          "'colour:' does not take '" + value + "'. " + Suggestions.among(COLOURS, value));
    }
    usesAppearance = true;
    return Optional.of(entry -> Verdict.of(PlainWords.colourScore(entry, colour)));
  }

  private Optional<Term> like(String path, boolean negated) {
    if (negated || example != null) {
      return mistake("A search can have one 'like:', with no minus.");
    }
    try {
      example = context.folder().resolve(path.replace('\\', '/')).normalize();
    } catch (InvalidPathException e) {
      return mistake("'" + path + "' is not a path.");
    }
    usesAppearance = true;
    return Optional.of(entry -> Verdict.YES);
  }

  private Optional<Predicate<CatalogEntry>> filter(String typed) {
    String word = CaseFold.of(typed);
    Matcher filter = FILTER.matcher(word);
    boolean known =
        filter.matches()
            && (FIELDS.contains(filter.group(1)) || MEASURES.containsKey(filter.group(1)));
    if (!filter.matches() && word.matches("[^\"]*[<>].*")) {
      return mistake(
          "Unknown filter '" + typed + "'. Try tris>50k, or put a name in double quotes.");
    } else if (!known && (!filter.matches() || filter.group(2).equals("="))) {
      return Optional.of(word.replace("\"", "").replace('\\', '/'))
          .filter(name -> !name.isEmpty())
          .map(Terms::name);
    }
    String field = filter.group(1);
    String operator = filter.group(2);
    String value = filter.group(3).replace("\"", "");
    if (!known) {
      return mistake("Unknown filter '" + field + "'. " + Suggestions.among(FIELDS, field));
    } else if (value.isEmpty()) {
      return Optional.empty();
    }
    Field measure = MEASURES.get(field);
    if (measure != null) {
      return amount(field, measure, operator, value);
    } else if (field.equals("modified")) {
      return modified(operator, value);
    } else if (operator.contains("<") || operator.contains(">")) {
      return mistake("'" + field + "' is not a number. Try " + field + ":" + value + ".");
    }
    return switch (field) {
      case "name" -> Optional.of(name(value.replace('\\', '/')));
      case "ext" -> {
        String ending = value.startsWith(".") ? value : "." + value;
        yield Optional.of(entry -> entry.foldedName().endsWith(ending));
      }
      case "tag" -> Optional.of(named(Mark.Kind.TAG, "tag", value, FileMarks::tags));
      case "in" ->
          Optional.of(named(Mark.Kind.COLLECTION, "collection", value, FileMarks::collections));
      case "note" ->
          Optional.of(
              marked(
                  own ->
                      !own.note().isEmpty()
                          && (value.equals("*") || CaseFold.of(own.note()).contains(value))));
      default -> choice(field, value.replace("favorite", "favourite"));
    };
  }

  private <T> Optional<T> mistake(String sentence) {
    mistakes.add(sentence);
    return Optional.empty();
  }

  private static Predicate<CatalogEntry> name(String text) {
    int slash = text.lastIndexOf('/');
    if (text.contains("*") || text.contains("?")) {
      String pattern = "*" + text;
      String longest =
          Stream.of(text.split("[*?]", -1))
              .filter(part -> !part.startsWith("."))
              .max(Comparator.comparingInt(String::length))
              .orElse("");
      return slash < 0
          ? entry -> entry.foldedName().contains(longest) && Names.matches(text, entry.foldedName())
          : entry -> Names.matches(pattern, entry.foldedFolder().concat(entry.foldedName()));
    }
    String folders = text.substring(0, slash + 1);
    String start = text.substring(slash + 1);
    return slash < 0
        ? entry -> entry.foldedName().contains(text)
        : entry ->
            entry.foldedFolder().contains(text)
                || (entry.foldedFolder().endsWith(folders) && entry.foldedName().startsWith(start));
  }

  private Predicate<CatalogEntry> named(
      Mark.Kind kind, String noun, String pattern, Function<FileMarks, List<String>> own) {
    List<String> all = context.marks().names(kind);
    Set<String> exact =
        all.stream().filter(name -> CaseFold.of(name).equals(pattern)).collect(Collectors.toSet());
    Set<String> wanted =
        exact.isEmpty()
            ? all.stream()
                .filter(name -> Names.matches(pattern, CaseFold.of(name)))
                .collect(Collectors.toSet())
            : exact;
    if (wanted.isEmpty()) {
      hints.add(
          ("No " + noun + " is named '" + pattern + "'. " + Suggestions.among(all, pattern))
              .strip());
    }
    return marked(
        marks -> {
          List<String> names = own.apply(marks);
          for (int i = 0; i < names.size(); i++) {
            if (wanted.contains(names.get(i))) {
              return true;
            }
          }
          return false;
        });
  }

  private Predicate<CatalogEntry> marked(Predicate<FileMarks> test) {
    return entry -> test.test(entry.marks(context.marks()));
  }

  private Optional<Predicate<CatalogEntry>> choice(String field, String value) {
    List<String> choices = field.equals("type") ? KINDS : STATES;
    String choice =
        choices.stream()
            .filter(whole -> whole.startsWith(value) || value.equals(whole + "s"))
            .findFirst()
            .orElse("");
    if (choice.isEmpty()) {
      return mistake(
          "'" + field + ":' does not take '" + value + "'. " + Suggestions.among(choices, value));
    } else if (field.equals("type")) {
      AssetKind kind = AssetKind.valueOf(choice.toUpperCase(Locale.ROOT));
      return Optional.of(entry -> entry.kind() == kind);
    }
    usesLoader |= choice.equals("loaded");
    asksForUnused |= choice.equals("unused");
    asksForTwins |= choice.equals("lookalike");
    usesAppearance |= asksForTwins;
    usesFacts |= !choice.equals("loaded") && !choice.equals("favourite");
    Predicate<CatalogEntry> test =
        switch (choice) {
          case Limit.OFF_FLOOR ->
              known(
                  facts ->
                      facts instanceof Facts.OfModel model
                          && model.contents().isGeometry()
                          && isOffItsFloor(model.model()));
          case "overlapping" ->
              known(facts -> facts instanceof Facts.OfModel model && model.contents().uvsOverlap());
          case "favourite" -> marked(FileMarks::favourite);
          case "loaded" -> context.loaded();
          case "unused" -> context.unused();
          case "duplicate" -> context.duplicate();
          case "lookalike" -> context.twins()::has;
          case "failed" -> known(facts -> facts instanceof Facts.Failed);
          case "missing" -> known(facts -> !facts.missing().isEmpty());
          case "guessed" ->
              known(facts -> facts.references().stream().anyMatch(Reference::guessed));
          case "npot" ->
              entry -> !entry.maps().orElse(List.of()).stream().allMatch(MapSize::isPowerOfTwo);
          case "nouv" ->
              known(facts -> facts instanceof Facts.OfModel model && model.contents().lacksUvs());
          case "warning" -> known(Facts::needsAttention);
          default ->
              known(facts -> facts instanceof Facts.OfModel model && !model.clips().isEmpty());
        };
    if (FAULTS.containsKey(choice) && !negated) {
      limits.put(new Limit.OfState(choice, FAULTS.get(choice)), test);
    }
    return Optional.of(test);
  }

  /** It allows a hundredth of its size, and the pivot may be anywhere under it. */
  private static boolean isOffItsFloor(ModelFacts facts) {
    Affine upright = Affine.of(facts.upright());
    Vec3 middle = upright.direction(facts.bounds().middle());
    Vec3 size = upright.direction(facts.bounds().size());
    double slack = size.largest() / 100;
    return Math.abs(middle.y() - Math.abs(size.y()) / 2) > slack
        || Math.abs(middle.x()) > Math.abs(size.x()) / 2 + slack
        || Math.abs(middle.z()) > Math.abs(size.z()) / 2 + slack;
  }

  private static Predicate<CatalogEntry> known(Predicate<Facts> test) {
    return entry -> entry.facts().filter(test).isPresent();
  }

  private Optional<Predicate<CatalogEntry>> amount(
      String field, Field measure, String operator, String value) {
    Matcher amount = (measure == Field.METRES ? LENGTH : AMOUNT).matcher(value.replace(",", ""));
    if (!amount.matches()) {
      return mistake("'" + value + "' is not a number. Try " + field + ">50k.");
    }
    // A 4k texture is 4096 pixels wide; everything else counts in thousands.
    int thousand =
        measure.unit() == Field.Unit.PIXELS || measure.unit() == Field.Unit.PIXELS_A_METRE
            ? 1024
            : 1000;
    int power = amount.group(2).isEmpty() ? 0 : "kmg".indexOf(amount.group(2)) + 1;
    double unit =
        measure == Field.METRES
            ? METRES.getOrDefault(amount.group(2), 1.0)
            : Math.pow(thousand, power);
    // Lengths are compared to the micrometre, and the rest as whole numbers.
    double steps = measure == Field.METRES ? 1e6 : 1;
    long bound = Math.round(Double.parseDouble(amount.group(1)) * unit * steps);
    usesFacts = true;
    LongPredicate holds = comparison(operator, bound, bound);
    Predicate<CatalogEntry> test =
        entry -> {
          double found = measure.number(entry.description());
          return found >= 0 && holds.test(Math.round(found * steps));
        };
    if (operator.contains(">") || operator.contains("<")) {
      boolean upper = operator.contains(">") != negated;
      long allowed = bound + (holds.test(bound) == negated ? 0 : upper ? -1 : 1);
      limits.put(
          new Limit.OfMeasure(measure, upper, allowed / steps),
          negated ? test.negate().and(entry -> measure.number(entry.description()) >= 0) : test);
    }
    return Optional.of(test);
  }

  /** With an age, "less" is more recent; with a date, it is earlier. */
  private Optional<Predicate<CatalogEntry>> modified(String operator, String value) {
    Matcher age = AGE.matcher(value);
    if (age.matches()) {
      long most =
          Math.round(
              Double.parseDouble(age.group(1))
                  * 60_000
                  * MINUTES.getOrDefault(Objects.requireNonNullElse(age.group(2), "d"), 0L));
      LongPredicate holds = comparison(operator.contains(">") ? ">" : "<=", most, most);
      return Optional.of(entry -> holds.test(context.now() - entry.file().modified()));
    }
    try {
      ZonedDateTime day = LocalDate.parse(value).atStartOfDay(ZoneId.systemDefault());
      LongPredicate holds =
          comparison(
              operator,
              day.toInstant().toEpochMilli(),
              day.plusDays(1).toInstant().toEpochMilli() - 1);
      return Optional.of(entry -> holds.test(entry.file().modified()));
    } catch (DateTimeException | ArithmeticException e) {
      return mistake(
          "'"
              + value
              + "' is not an age or a date. Try modified<7d (also min, h, w, mo, y) or modified>2026-01-31.");
    }
  }

  /** Every number from the least to the most counts as equal. */
  private static LongPredicate comparison(String operator, long least, long most) {
    boolean below = operator.contains("<");
    boolean above = operator.contains(">");
    boolean equal = operator.contains("=") || !(below || above);
    return number -> number < least ? below : number > most ? above : equal;
  }
}
