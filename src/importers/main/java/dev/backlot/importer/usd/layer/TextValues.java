package dev.backlot.importer.usd.layer;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.source.Faults;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads the values of a text layer. */
final class TextValues {
  private static final int DEEPEST = 100;
  private static final Pattern WHOLE = Pattern.compile("(bool|uchar|int[234]?)(\\[])?");
  private static final Pattern SINGLE =
      Pattern.compile("((float|half)[234]?|[a-zA-Z]+[234][fh]|quat[fh])(\\[])?");
  private static final Pattern DOUBLE =
      Pattern.compile("(double[234]?|[a-zA-Z]+[234]d|quatd|timecode|uint|u?int64)(\\[])?");

  private enum Precision {
    WHOLE,
    SINGLE,
    DOUBLE,
    NOT_NUMBERS
  }

  private final TextScanner text;
  private final Map<String, Precision> precisions = new HashMap<>();
  private int depth;

  TextValues(TextScanner text) {
    this.text = text;
  }

  /** Reads the rest of a type's name, which is the brackets of an array. */
  String typeAfter(String word) throws CompileException {
    if (!text.accept('[')) {
      return word;
    }
    text.expect(']');
    return (word + "[]").intern();
  }

  private static Precision precisionOf(String type) {
    if (WHOLE.matcher(type).matches()) {
      return Precision.WHOLE;
    } else if (SINGLE.matcher(type).matches()) {
      return Precision.SINGLE;
    }
    return DOUBLE.matcher(type).matches() ? Precision.DOUBLE : Precision.NOT_NUMBERS;
  }

  /** Reads a value of a stated type. */
  Object typed(String type) throws CompileException {
    Precision precision = precisions.computeIfAbsent(type, TextValues::precisionOf);
    if (precision == Precision.NOT_NUMBERS || text.isAtString() || text.peek() == 'N') {
      return any();
    }
    double[] read = numbers();
    for (int i = 0; type.startsWith("quat") && i + 3 < read.length; i += 4) {
      double real = read[i];
      System.arraycopy(read, i + 1, read, i, 3);
      read[i + 3] = real;
    }
    Numbers doubles = new Numbers(read);
    return switch (precision) {
      case WHOLE -> new Numbers(doubles.ints());
      case SINGLE -> new Numbers(doubles.floats());
      case DOUBLE, NOT_NUMBERS -> doubles;
    };
  }

  private double[] numbers() throws CompileException {
    DoubleList all = new DoubleList();
    int open = 0;
    do {
      int next = text.peek();
      if (next == '(' || next == '[' || (open > 0 && (next == ')' || next == ']' || next == ','))) {
        text.expect((char) next);
        open += next == '(' || next == '[' ? 1 : next == ',' ? 0 : -1;
      } else {
        all.add(text.number());
      }
    } while (open > 0);
    return all.toArray();
  }

  Values.Samples samples(String type) throws CompileException {
    Map<Double, Object> byTime = new TreeMap<>();
    text.expect('{');
    while (text.hasItemBefore('}')) {
      double time = text.number();
      text.expect(':');
      byTime.put(time, typed(type));
    }
    return new Values.Samples(
        new Numbers(byTime.keySet().stream().mapToDouble(Double::doubleValue).toArray()),
        List.copyOf(byTime.values()));
  }

  /** Reads a value by its looks. A path is left as it is written. */
  Object any() throws CompileException {
    if (++depth > DEEPEST) {
      throw Faults.tooLarge("A value is nested more than " + DEEPEST + " levels deep.");
    }
    Object value =
        switch (text.peek()) {
          case '"', '\'' -> text.string();
          case '@' -> text.asset();
          case '<' -> text.path();
          case '{' -> dictionary();
          case '[' -> list('[', ']', this::any);
          case '(' -> list('(', ')', this::any);
          default -> text.isAtNumber() ? new Numbers(text.number()) : named(text.word());
        };
    depth--;
    return value;
  }

  private static Object named(String word) {
    return switch (word) {
      case "None" -> Values.BLOCKED;
      case "true", "True" -> new Numbers(new int[] {1});
      case "false", "False" -> new Numbers(new int[] {0});
      default -> word;
    };
  }

  /** Reads one item of a list. */
  interface Item {
    Object read() throws CompileException;
  }

  private List<Object> list(char opening, char closing, Item item) throws CompileException {
    List<Object> items = new ArrayList<>();
    text.expect(opening);
    while (text.hasItemBefore(closing)) {
      items.add(item.read());
    }
    return items;
  }

  /** Reads {@code None}, one item, or a list of them. */
  List<Object> items(Item item) throws CompileException {
    if (text.acceptWord("None")) {
      return List.of();
    }
    return text.peek() == '[' ? list('[', ']', item) : List.of(item.read());
  }

  /** Its entries have types, but for those of relocations and substitutions. */
  private Map<String, Object> dictionary() throws CompileException {
    Map<String, Object> entries = new LinkedHashMap<>();
    text.expect('{');
    while (text.hasItemBefore('}')) {
      if (text.isAtString() || text.peek() == '<') {
        String key = text.isAtString() ? text.string() : text.path();
        text.expect(':');
        entries.put(key, any());
      } else {
        String type = typeAfter(text.word());
        String key = text.isAtString() ? text.string() : text.word();
        text.expect('=');
        entries.put(key, typed(type));
      }
    }
    return entries;
  }

  Values.Reference reference() throws CompileException {
    String asset = text.peek() == '<' ? "" : assetOrFault();
    String prim = text.peek() == '<' ? text.path() : "";
    Spec settings = new Spec();
    if (text.accept('(')) {
      while (text.hasItemBefore(')')) {
        String name = text.word();
        text.expect('=');
        settings.put(name, any());
      }
    }
    return new Values.Reference(
        asset,
        prim,
        Values.TimeOffset.of(settings.number("offset", 0), settings.number("scale", 1)));
  }

  private String assetOrFault() throws CompileException {
    if (text.peek() != '@') {
      throw text.expected("a file's name between @ signs");
    }
    return text.asset();
  }
}
