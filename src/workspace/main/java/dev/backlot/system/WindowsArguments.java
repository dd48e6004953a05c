package dev.backlot.system;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a Windows command line. Java's own launcher loses the letters that the code page lacks, and
 * takes the last quote of {@code "C:\art\"} into the name.
 */
final class WindowsArguments {
  private static final String MAIN = "dev.backlot.Main";

  private final String line;
  private int at;
  private boolean wild;

  private WindowsArguments(String line) {
    this.line = line;
  }

  /** Returns what follows the main class or, for {@code Backlot.exe}, the program. */
  static List<String> of(String line) {
    WindowsArguments reader = new WindowsArguments(line.strip());
    List<String> words = new ArrayList<>();
    while (reader.at < reader.line.length()) {
      String word = reader.word();
      words.addAll(reader.wild ? matches(word) : List.of(word));
    }
    return words.stream().skip(Math.max(0, words.indexOf(MAIN)) + 1L).toList();
  }

  private String word() {
    StringBuilder word = new StringBuilder();
    boolean quoted = false;
    boolean inInnerQuotes = false;
    wild = false;
    while (at < line.length() && (quoted || !isBlank(at))) {
      int slashes = 0;
      for (; line.startsWith("\\", at); at++) {
        slashes++;
      }
      if (!line.startsWith("\"", at)) {
        word.append("\\".repeat(slashes));
        if (slashes == 0) {
          wild |= !quoted && "*?".indexOf(line.charAt(at)) >= 0;
          word.append(line.charAt(at++));
        }
        continue;
      }
      at++;
      if (slashes == 1 && quoted && !inInnerQuotes && isBlank(at)) {
        word.append('\\');
        quoted = false;
      } else if (slashes % 2 == 1 || (quoted && line.startsWith("\"", at))) {
        word.append("\\".repeat(slashes / 2)).append('"');
        at += 1 - slashes % 2;
        inInnerQuotes = !inInnerQuotes;
      } else {
        word.append("\\".repeat(slashes / 2));
        quoted = !quoted;
      }
    }
    while (at < line.length() && isBlank(at)) {
      at++;
    }
    return word.toString();
  }

  private boolean isBlank(int place) {
    return place == line.length() || line.charAt(place) == ' ' || line.charAt(place) == '\t';
  }

  /** No shell expands a wildcard on Windows. One that matches nothing stays as it is. */
  private static List<String> matches(String word) {
    String pattern = new File(word).getName();
    String folder = word.substring(0, Math.max(0, word.lastIndexOf(pattern)));
    Pattern wanted =
        Pattern.compile(
            Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    String[] names = new File(folder + ".").list((parent, name) -> wanted.matcher(name).matches());
    return names == null || names.length == 0
        ? List.of(word)
        : Stream.of(names).sorted().map(name -> folder + name).toList();
  }
}
