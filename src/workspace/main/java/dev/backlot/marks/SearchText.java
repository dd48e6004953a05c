package dev.backlot.marks;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of a search, as it is typed and saved. */
public final class SearchText {
  private static final int DEEPEST = 50;
  private static final Pattern SPACED_OPERATOR = Pattern.compile("(\"[^\"]*\"?)| *([<>]=?) *");

  /** What was no part of a name in a search that was saved by version 1 of the library. */
  private static final Pattern NO_NAME_IN_1 =
      Pattern.compile(
          "(?s)OR|AND|(?i:[a-z]+[:<>].*|(type|ext|is|tag|in|note|modified|tris|triangles|verts|vertices|metres|meters|materials|parts|bones|clips|density|width|height|map|size|memory)=.*)|[^\"]*[<>].*");

  /** What people write for OR and AND by mistake. */
  public static final String FALSE_JOINT = "[oO]r|\\|\\|?|&&";

  /**
   * A word or a bracket.
   *
   * @param text without the minus that negates it
   * @param start where that text is
   */
  public record Token(String text, boolean bracket, boolean negated, int start) {}

  private SearchText() {}

  /** A bracket within a word, as in {@code fbx(unity)}, is part of the word. */
  public static List<Token> split(String typed) {
    String text = tight(typed);
    List<Token> tokens = new ArrayList<>();
    int open = 0;
    for (int at = 0; at < text.length(); ) {
      int start = at;
      if (Character.isWhitespace(text.charAt(at))) {
        at++;
        continue;
      }
      boolean opens = open < DEEPEST && (text.startsWith("(", at) || text.startsWith("-(", at));
      boolean closes = open > 0 && text.charAt(at) == ')';
      at = opens ? text.indexOf('(', at) + 1 : closes ? at + 1 : endOfWord(text, at, open > 0);
      open += opens ? 1 : closes ? -1 : 0;
      boolean negated = text.charAt(start) == '-' && at > start + 1;
      start += negated ? 1 : 0;
      tokens.add(new Token(text.substring(start, at), opens || closes, negated, start));
    }
    return tokens;
  }

  private static String tight(String typed) {
    return SPACED_OPERATOR.matcher(typed).replaceAll("$1$2");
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

  /** Writes a term for a name, such as a tag's, or for a path. A quote within it is doubled. */
  public static String term(String field, String name) {
    return field
        + ":"
        + (name.matches("[\\p{L}\\p{N}_./-]+") ? name : "\"" + name.replace("\"", "\"\"") + "\"");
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

  /** Returns what a search of version 1 is now. Its plain words meant what {@code name:} does. */
  public static String fromVersion1(String saved) {
    StringBuilder text = new StringBuilder(tight(saved));
    List<Token> tokens = split(saved);
    for (int i = tokens.size() - 1; i >= 0; i--) {
      Token token = tokens.get(i);
      boolean joint =
          token.text.matches(FALSE_JOINT)
              && i > 0
              && i < tokens.size() - 1
              && !tokens.get(i - 1).text.matches("OR|\\(");
      boolean kept =
          NO_NAME_IN_1.matcher(token.text).matches()
              && !(token.negated && token.text.matches("OR|AND"));
      if (!token.bracket && !kept && !(joint && !token.negated)) {
        text.insert(token.start, "name:");
      }
    }
    return text.toString();
  }
}
