package dev.backlot.catalog.search;

import dev.backlot.catalog.entry.CatalogEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A search, such as {@code crate (tag:hero OR is:favourite) tris>50k}. Terms side by side must all
 * hold. A term that is still being typed is ignored, and one that cannot be understood is ignored
 * and reported.
 */
public final class Query implements Predicate<CatalogEntry> {
  private static final int DEEPEST = 50;
  private static final Pattern SPACED_OPERATOR = Pattern.compile("(\"[^\"]*\"?)| *([<>]=?) *");
  private static final String OR = "OR";

  private final Terms terms;
  private final Deque<String> tokens = new ArrayDeque<>();
  private final Predicate<CatalogEntry> test;
  private final boolean empty;

  public Query(String text, SearchContext context) {
    terms = new Terms(context);
    split(SPACED_OPERATOR.matcher(text).replaceAll("$1$2"));
    Optional<Predicate<CatalogEntry>> parsed = alternatives();
    empty = parsed.isEmpty();
    test = parsed.orElse(entry -> true);
  }

  /** Writes a term for a name, such as a tag's, that may have spaces or brackets. */
  public static String term(String field, String name) {
    return field + ":" + (name.matches("[\\p{L}\\p{N}_./-]+") ? name : "\"" + name + "\"");
  }

  @Override
  public boolean test(CatalogEntry entry) {
    return test.test(entry);
  }

  /** Tells whether it has no term that counts, and so finds everything. */
  public boolean isEmpty() {
    return empty;
  }

  /** Returns a sentence for each term that was not understood. */
  public List<String> mistakes() {
    return List.copyOf(terms.mistakes);
  }

  /** Returns a sentence for each tag or collection that was asked for and does not exist. */
  public List<String> hints() {
    return List.copyOf(terms.hints);
  }

  /** Returns whether the result can change as facts fill in. */
  public boolean usesFacts() {
    return terms.usesFacts;
  }

  public boolean asksForUnused() {
    return terms.asksForUnused;
  }

  /** Returns whether the result can change as assets load and unload. */
  public boolean usesLoader() {
    return terms.usesLoader;
  }

  /** A bracket within a word, as in {@code fbx(unity)}, is part of the word. */
  private void split(String text) {
    int open = 0;
    for (int at = 0; at < text.length(); ) {
      int start = at;
      if (Character.isWhitespace(text.charAt(at))) {
        at++;
        continue;
      } else if (open < DEEPEST && (text.startsWith("(", at) || text.startsWith("-(", at))) {
        at = text.indexOf('(', at) + 1;
        open++;
      } else if (open > 0 && text.charAt(at) == ')') {
        at++;
        open--;
      } else {
        at = endOfWord(text, at, open > 0);
        // Marked, so that a lone bracket which is a word is not taken for the other kind.
        tokens.add(" " + text.substring(start, at));
        continue;
      }
      tokens.add(text.substring(start, at));
    }
  }

  private static int endOfWord(String text, int start, boolean inBrackets) {
    boolean quoted = false;
    int own = 0;
    int at = start;
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      quoted ^= c == '"';
      own += quoted ? 0 : c == '(' ? 1 : c == ')' ? -1 : 0;
      if (!quoted && (Character.isWhitespace(c) || (own < 0 && inBrackets))) {
        break;
      }
    }
    return at;
  }

  /** Reads to the closing bracket, or to the end. */
  private Optional<Predicate<CatalogEntry>> alternatives() {
    List<Predicate<CatalogEntry>> any = new ArrayList<>();
    List<Predicate<CatalogEntry>> all = new ArrayList<>();
    for (String token = tokens.poll(); token != null && !token.equals(")"); token = tokens.poll()) {
      String word = token.strip();
      if (word.equals(OR)) {
        join(all, false).ifPresent(any::add);
        all = new ArrayList<>();
      } else if (word.matches("[oO]r|\\|\\|?|&&") && !all.isEmpty() && !tokens.isEmpty()) {
        terms.mistakes.add(
            "'"
                + word
                + "' joins nothing. Write OR, or a space for 'and', or put a name in quotes.");
      } else if (!word.equals("AND")) {
        boolean negated = word.startsWith("-") && word.length() > 1;
        (token.startsWith(" ") ? terms.parse(word.substring(negated ? 1 : 0)) : alternatives())
            .map(term -> negated ? term.negate() : term)
            .ifPresent(all::add);
      }
    }
    join(all, false).ifPresent(any::add);
    return join(any, true);
  }

  /** Returns a test whose answer is the decisive one as soon as any part's is. */
  private static Optional<Predicate<CatalogEntry>> join(
      List<Predicate<CatalogEntry>> parts, boolean decisive) {
    if (parts.size() < 2) {
      return parts.stream().findFirst();
    }
    return Optional.of(
        entry -> {
          for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i).test(entry) == decisive) {
              return decisive;
            }
          }
          return !decisive;
        });
  }

  /** Returns a search with another name in each term that has this field and this name. */
  public static String renamed(String text, String field, String from, String to) {
    return text.replaceAll(
        "(?iu)(?<=^|[\\s(-])"
            + field
            + "[:=](\""
            + Pattern.quote(from)
            + "\"|"
            + Pattern.quote(from)
            + "(?=$|[\\s)]))",
        Matcher.quoteReplacement(term(field, to)));
  }

  /** Returns a search for what two searches both find. */
  public static String both(String first, String second) {
    List<String> parts =
        Stream.of(first.strip(), second.strip()).filter(part -> !part.isEmpty()).toList();
    return parts.stream()
        .map(part -> parts.size() > 1 && part.contains(" OR ") ? "(" + part + ")" : part)
        .collect(Collectors.joining(" "));
  }
}
