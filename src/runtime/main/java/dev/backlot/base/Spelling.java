package dev.backlot.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One way to read a reference.
 *
 * @param faithful whether any engine would read it so: as written, or as a URI
 */
public record Spelling(String text, boolean faithful) {
  private static final Pattern QUOTED = Pattern.compile("^([\"'])(.*)\\1$");
  private static final Pattern LOCAL_FILE_URL =
      Pattern.compile("(?i)^file:(//localhost|//)?(/(?=[a-z]:)|(?=[a-z]:)|(?=/[^/]))");
  private static final Pattern REMOTE =
      Pattern.compile("(?i)^([a-z][a-z0-9+.-]+:/|[/\\\\]{2}|[/\\\\]\\?\\?)");
  private static final Pattern DRIVE = Pattern.compile("^[A-Za-z]:");

  /** Returns the ways to read a reference, the most literal first. */
  public static List<Spelling> of(String written) {
    String unquoted = QUOTED.matcher(written.strip()).replaceFirst("$2");
    String tidy = LOCAL_FILE_URL.matcher(unquoted.replace('\\', '/')).replaceFirst("");
    Set<String> seen = new LinkedHashSet<>();
    return List.of(
            new Spelling(written, true),
            new Spelling(decoded(written), true),
            new Spelling(tidy, false),
            new Spelling(decoded(tidy).replace('\\', '/'), false))
        .stream()
        .filter(spelling -> !spelling.text.isBlank() && seen.add(spelling.text))
        .toList();
  }

  /** Tells whether it is a URL, a network share or a Windows device, which is never touched. */
  boolean remote() {
    return REMOTE.matcher(text).find();
  }

  /** Returns the names of its folders and its file, after any drive and any step upwards. */
  public List<String> names() {
    List<String> names =
        Arrays.stream(DRIVE.matcher(text).replaceFirst("").split("[/\\\\]", -1))
            .filter(name -> !name.isEmpty() && !name.equals("."))
            .toList();
    return names.subList(names.lastIndexOf("..") + 1, names.size());
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      // The percent sign starts no escape.
      return text;
    }
  }

  /** Returns where it leads from a folder; nothing if that is on the network, or no name here. */
  public Optional<Path> in(Path folder) {
    try {
      return remote() ? Optional.empty() : Optional.of(folder.resolve(text));
    } catch (InvalidPathException e) {
      // It is no file name on this system.
      return Optional.empty();
    }
  }
}
