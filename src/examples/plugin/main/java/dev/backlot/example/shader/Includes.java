package dev.backlot.example.shader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces each {@code #include} with its file. Conditions are left for the driver to work out. */
final class Includes {
  private static final Pattern INCLUDE =
      Pattern.compile("\\s*#\\s*include\\s*(?:\"([^\"]+)\"|<([^>]+)>)?(.*)");
  private static final Pattern ONCE = Pattern.compile("\\s*#\\s*pragma\\s+once\\s*");
  private static final Pattern VERSION = Pattern.compile("(?m)^\\h*#\\h*version\\b.*\n");

  /** Finds comments, and the names in includes, in which a slash starts none. */
  private static final Pattern COMMENT =
      Pattern.compile("\"[^\"\n]*\"|//[^\n]*|/\\*.*?(?:\\*/|\\z)", Pattern.DOTALL);

  private static final int MOST_CHARACTERS = 16 << 20;

  private final Job job;
  private final StringBuilder out = new StringBuilder();
  private final List<Path> numbered = new ArrayList<>();
  private final Map<Path, List<String>> texts = new HashMap<>();
  private final Set<Path> open = new HashSet<>();
  private final Set<Path> onlyOnce = new HashSet<>();

  Includes(Job job) {
    this.job = job;
  }

  String expand() throws IOException {
    append(job.source(), lines(job.source()));
    if (!job.argument("define").isEmpty()) {
      insertDefines(job.argument("define").split(",", -1));
    }
    return out.toString();
  }

  /** Returns a line for each file: its number, and its path from the shader's folder. */
  String legend() {
    StringBuilder legend = new StringBuilder();
    Path folder = job.source().resolveSibling("");
    for (int number = 0; number < numbered.size(); number++) {
      String path = folder.relativize(numbered.get(number)).toString().replace('\\', '/');
      legend.append(number).append(' ').append(path).append('\n');
    }
    return legend.toString();
  }

  private void append(Path file, List<String> lines) throws IOException {
    open.add(file);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher include = INCLUDE.matcher(line);
      if (ONCE.matcher(line).matches()) {
        onlyOnce.add(file);
        out.append('\n');
      } else if (include.matches()) {
        include(include, file, i + 1);
        out.append("#line ").append(i + 2).append(' ').append(numbered.indexOf(file)).append('\n');
      } else {
        out.append(line).append('\n');
      }
      if (out.length() > MOST_CHARACTERS) {
        throw tooLong();
      }
    }
    open.remove(file);
  }

  private void include(Matcher include, Path from, int line) throws IOException {
    String place = from.getFileName() + ", line " + line + ": ";
    String name = include.group(1) != null ? include.group(1) : include.group(2);
    if (name == null || !include.group(3).isBlank()) {
      throw new CompileException(Reason.DAMAGED, place + "#include needs one name, in quotes.");
    }
    // Asking the job, and not the disk, is what makes the file an input of this shader.
    Path file =
        job.find(name, from)
            .orElseThrow(
                () -> new CompileException(Reason.NOT_FOUND, place + name + " was not found."));
    if (onlyOnce.contains(file)) {
      return;
    }
    if (open.contains(file)) {
      throw new CompileException(
          Reason.DAMAGED, place + name + " includes itself. Give it a #pragma once.");
    }
    List<String> lines = lines(file);
    out.append("#line 1 ").append(numbered.indexOf(file)).append('\n');
    append(file, lines);
  }

  /** Returns a file's lines without their comments. */
  private List<String> lines(Path file) throws IOException {
    List<String> lines = texts.get(file);
    if (lines == null) {
      if (Files.size(file) > MOST_CHARACTERS) {
        throw tooLong();
      }
      String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
      if (text.indexOf('\0') >= 0) {
        throw new CompileException(Reason.DAMAGED, file.getFileName() + " is not UTF-8 text.");
      }
      String code = COMMENT.matcher(text.replaceAll("\r\n?", "\n")).replaceAll(Includes::blanked);
      lines = code.lines().map(String::stripTrailing).toList();
      texts.put(file, lines);
      numbered.add(file);
    }
    return lines;
  }

  private static String blanked(MatchResult match) {
    String text = match.group();
    return text.startsWith("\"") ? "$0" : " " + text.replaceAll("[^\n]+", "");
  }

  /** Nothing may come before {@code #version}. */
  private void insertDefines(String[] macros) {
    Matcher version = VERSION.matcher(out);
    int at = version.find() ? version.end() : 0;
    StringBuilder defines = new StringBuilder();
    for (String macro : macros) {
      if (!macro.isEmpty()) {
        defines.append("#define ").append(macro.replace('=', ' ')).append('\n');
      }
    }
    long nextLine = out.substring(0, at).lines().count() + 1;
    out.insert(at, defines + "#line " + nextLine + " 0\n");
  }

  private static CompileException tooLong() {
    return new CompileException(Reason.TOO_LARGE, "With its includes, the shader passes 16 MiB.");
  }
}
