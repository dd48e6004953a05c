package dev.backlot.importer.source;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.format.Vec3;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A value of an engine's text format: a text, numbers, a list or named members. What is not there
 * is {@link #NONE}, which gives defaults, since engines leave out what has its default value.
 */
public final class Tree {
  public static final Tree NONE = new Tree("", "", new double[0], List.of(), List.of());

  /** No engine nests its values half as deep. */
  private static final int DEEPEST = 200;

  private final String tag;
  private final String text;
  private final double[] numbers;
  private final List<Tree> items;
  private final List<Map.Entry<String, Tree>> members;

  private Tree(
      String tag,
      String text,
      double[] numbers,
      List<Tree> items,
      List<Map.Entry<String, Tree>> members) {
    this.tag = tag;
    this.text = text;
    this.numbers = numbers;
    this.items = items;
    this.members = members;
  }

  public static Tree of(String text) {
    return new Tree("", text, NONE.numbers, List.of(), List.of());
  }

  /**
   * Makes a list, with its plain numbers apart from its other items.
   *
   * @param tag the word before its bracket, such as "Vector3", or empty
   */
  public static Tree list(String tag, double[] numbers, List<Tree> items) {
    return new Tree(tag, "", numbers, items, List.of());
  }

  /** A name may come several times. */
  public static Tree named(List<Map.Entry<String, Tree>> members) {
    return new Tree("", "", NONE.numbers, List.of(), members);
  }

  public static void checkDepth(int depth) throws CompileException {
    if (depth > DEEPEST) {
      throw Faults.tooLarge("The file's values are nested more than " + DEEPEST + " deep.");
    }
  }

  /** Reads a whole text file, less any byte order mark. */
  public static String textOf(Path file, Limits limits) throws IOException {
    Faults.checkBuffer(limits, 2 * Files.size(file), Disk.name(file));
    String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    if (text.startsWith("\uFFFD\uFFFD")) {
      throw Faults.unsupported(Disk.name(file) + " is saved as UTF-16. Save it as UTF-8.");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  public boolean exists() {
    return this != NONE;
  }

  /** Returns the first member that has one of these names. */
  public Tree get(String... names) {
    for (String name : names) {
      for (Map.Entry<String, Tree> member : members) {
        if (member.getKey().equals(name)) {
          return member.getValue();
        }
      }
    }
    return NONE;
  }

  public List<Map.Entry<String, Tree>> members() {
    return members;
  }

  public List<Tree> items() {
    return items;
  }

  public String tag() {
    return tag;
  }

  public String text() {
    return text;
  }

  public String text(String name) {
    return get(name).text;
  }

  /** Returns NaN for a text that is no number. */
  public double number(double absent) {
    return text.isEmpty() ? absent : parse(text);
  }

  public double number(String name, double absent) {
    return get(name).number(absent);
  }

  public int whole(String name, int absent) {
    return (int) number(name, absent);
  }

  public boolean flag(String name, boolean absent) {
    return number(name, absent ? 1 : 0) != 0;
  }

  /** Returns a list's numbers, or these if it has fewer. */
  public double[] numbers(double... absent) {
    return numbers.length < absent.length ? absent : numbers;
  }

  public Vec3 vector(double absent) {
    double[] xyz = numbers(absent, absent, absent);
    return new Vec3(xyz[0], xyz[1], xyz[2]);
  }

  /** Takes "true" for 1, and returns NaN for what is no number. */
  public static double parse(String word) {
    try {
      return word.equals("true") ? 1 : word.equals("false") ? 0 : Double.parseDouble(word);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
