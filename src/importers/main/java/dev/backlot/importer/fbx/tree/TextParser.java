package dev.backlot.importer.fbx.tree;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.source.Faults;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Parses text FBX: {@code Name: value, value { ... }}, with comments after a semicolon. */
final class TextParser {
  private static final double[] TENS =
      DoubleStream.iterate(1, power -> power * 10).limit(19).toArray();

  private final byte[] text;
  private int at;

  TextParser(byte[] text) {
    this.text = text;
  }

  Element parse() throws CompileException {
    Element root = new Element("file");
    Deque<Element> open = new ArrayDeque<>(List.of(root));
    Element current = root;
    while (at < text.length) {
      byte c = text[at];
      // A byte order mark is made of bytes that are below zero.
      if (c <= ' ' || c == ',') {
        at++;
      } else if (c == ';') {
        skipLine();
      } else if (c == '"') {
        current.addData(quoted());
      } else if (c == '{') {
        open.push(current);
        Element.checkDepth(open.size());
        at++;
      } else if (c == '}' && open.size() > 1) {
        current = open.pop();
        at++;
      } else if (!readPlainNumber(current)) {
        current = readWord(current, open.getFirst());
      }
    }
    if (open.size() > 1) {
      throw Faults.cut("in the middle of a section");
    }
    return root;
  }

  private void skipLine() {
    while (at < text.length && text[at] != '\n' && text[at] != '\r') {
      at++;
    }
  }

  private String quoted() throws CompileException {
    int start = ++at;
    while (at < text.length && text[at] != '"') {
      at++;
    }
    if (at == text.length) {
      throw Faults.cut("inside a name");
    }
    return new String(text, start, at++ - start, StandardCharsets.UTF_8)
        .replace("&quot;", "\"")
        .replace("&cr;", "\r")
        .replace("&lf;", "\n");
  }

  private boolean endsWord(int index) {
    byte c = index < text.length ? text[index] : 0;
    return c <= ' ' || c == ',' || c == ':' || c == '{' || c == '}' || c == ';' || c == '"';
  }

  /** Reads the commonest numbers, those of up to 18 digits and no exponent, without a string. */
  private boolean readPlainNumber(Element into) {
    int sign = text[at] == '-' ? -1 : 1;
    int end = sign < 0 ? at + 1 : at;
    long digits = 0;
    int count = 0;
    int point = -1;
    for (; end < text.length; end++) {
      if (text[end] >= '0' && text[end] <= '9') {
        digits = 10 * digits + text[end] - '0';
        count++;
      } else if (text[end] == '.' && point < 0) {
        point = count;
      } else {
        break;
      }
    }
    if (count == 0 || count >= TENS.length || !endsWord(end)) {
      return false;
    } else if (point < 0) {
      into.addWhole(sign * digits);
    } else {
      into.addNumber(sign * (double) digits / TENS[count - point]);
    }
    at = end;
    return true;
  }

  /** Returns the element that values go to from here on. */
  private Element readWord(Element current, Element parent) throws CompileException {
    int start = at;
    while (!endsWord(at)) {
      at++;
    }
    String word = new String(text, start, at - start, StandardCharsets.US_ASCII);
    if (word.isEmpty()) {
      throw unreadable(start);
    } else if (at < text.length && text[at] == ':') {
      at++;
      Element element = new Element(word.intern());
      parent.add(element);
      return element;
    } else if (word.length() == 1 && Character.isLetter(word.charAt(0))) {
      current.addWhole(word.charAt(0));
    } else if (word.contains("#") || word.contains("nan") || word.endsWith("inf")) {
      // As C libraries print what is not a finite number: 1.#INF, -nan(ind).
      current.addNumber(Double.NaN);
    } else if (Character.isLetter(word.charAt(0))) {
      current.addData(word);
    } else if (word.charAt(0) != '*') {
      readNumber(word, current, start);
    }
    return current;
  }

  private void readNumber(String word, Element into, int start) throws CompileException {
    try {
      if (word.length() < 22
          && word.chars().skip(1).allMatch(Character::isDigit)
          && word.charAt(0) != '.') {
        into.addWhole(new BigInteger(word).longValue());
      } else {
        into.addNumber(Double.parseDouble(word));
      }
    } catch (NumberFormatException e) {
      throw unreadable(start);
    }
  }

  private CompileException unreadable(int place) {
    long line = 1 + IntStream.range(0, place).filter(i -> text[i] == '\n').count();
    return Faults.damaged("Line " + Faults.count(line) + " is not FBX.");
  }
}
