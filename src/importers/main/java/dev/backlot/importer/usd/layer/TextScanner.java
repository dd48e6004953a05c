package dev.backlot.importer.usd.layer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.source.Faults;
import java.io.ByteArrayOutputStream;
import java.util.Locale;
import java.util.stream.IntStream;

/** The words, strings and numbers of a text layer. It passes over spaces and comments. */
final class TextScanner {
  private final byte[] text;
  private int at;

  TextScanner(byte[] text, int start) {
    this.text = text;
    at = start;
  }

  /** Returns the next character that means something, or -1 at the end. */
  int peek() {
    while (at < text.length) {
      byte next = text[at];
      if (next >= 0 && next <= ' ') {
        at++;
      } else if (next == '#' || (next == '/' && isAt("//"))) {
        while (at < text.length && text[at] != '\n' && text[at] != '\r') {
          at++;
        }
      } else if (next == '/' && isAt("/*")) {
        while (at < text.length && !isAt("*/")) {
          at++;
        }
        at += 2;
      } else {
        return next & 0xFF;
      }
    }
    return -1;
  }

  private boolean isAt(String mark) {
    for (int i = 0; i < mark.length(); i++) {
      if (at + i >= text.length || text[at + i] != mark.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  boolean accept(char symbol) {
    boolean found = peek() == symbol;
    at += found ? 1 : 0;
    return found;
  }

  void expect(char symbol) throws CompileException {
    if (!accept(symbol)) {
      throw expected("\"" + symbol + "\"");
    }
  }

  /** Passes the marks between two items, and tells whether one comes before the closing mark. */
  boolean hasItemBefore(char closing) {
    for (int next = peek(); next == ',' || next == ';'; next = peek()) {
      at++;
    }
    return !accept(closing);
  }

  boolean isAtString() {
    return peek() == '"' || peek() == '\'';
  }

  boolean isAtNumber() {
    int next = peek();
    return (next >= '0' && next <= '9') || next == '-' || next == '.' || next == '+';
  }

  private static boolean isLetter(int b) {
    return b < 0 || b == '_' || b == ':' || Character.isLetterOrDigit(b);
  }

  /** Reads a name or a keyword. */
  String word() throws CompileException {
    int start = peek() < 0 ? text.length : at;
    while (at < text.length && isLetter(text[at])) {
      at++;
    }
    if (at <= start) {
      throw expected("a name");
    }
    return new String(text, start, at - start, UTF_8).intern();
  }

  boolean acceptWord(String word) {
    int end = peek() < 0 ? -1 : at + word.length();
    boolean found = isAt(word) && (end == text.length || !isLetter(text[end]));
    at = found ? end : at;
    return found;
  }

  String string() throws CompileException {
    if (!isAtString()) {
      throw expected("a string");
    }
    String quote = String.valueOf((char) text[at]);
    String mark = isAt(quote.repeat(3)) ? quote.repeat(3) : quote;
    ByteArrayOutputStream read = new ByteArrayOutputStream();
    for (at += mark.length(); !isAt(mark); ) {
      if (at + 1 >= text.length) {
        throw Faults.cut("inside a string");
      }
      read.write(text[at++] == '\\' ? escaped() : text[at - 1]);
    }
    at += mark.length();
    return read.toString(UTF_8);
  }

  private int escaped() {
    byte letter = text[at++];
    int radix = letter == 'x' ? 16 : 8;
    int code = letter == 'x' ? 0 : Character.digit(letter, 8);
    if (code < 0) {
      int known = "abfnrtv".indexOf(letter);
      return known < 0 ? letter : "\7\b\f\n\r\t\13".charAt(known);
    }
    for (int i = 0; i < 2 && at < text.length && Character.digit(text[at], radix) >= 0; i++) {
      code = code * radix + Character.digit(text[at++], radix);
    }
    return code;
  }

  /** Reads {@code @file@}, in which a backslash is a path's own. */
  String asset() throws CompileException {
    String mark = isAt("@@@") ? "@@@" : "@";
    at += mark.length();
    return until(mark).replace("\\@@@", "@@@");
  }

  /** Reads what stands between angle brackets. */
  String path() throws CompileException {
    expect('<');
    return until(">");
  }

  private String until(String mark) throws CompileException {
    int start = at;
    while (!isAt(mark) || (mark.length() > 1 && text[at - 1] == '\\')) {
      if (++at >= text.length) {
        throw Faults.cut("inside a path");
      }
    }
    at += mark.length();
    return new String(text, start, at - mark.length() - start, UTF_8);
  }

  double number() throws CompileException {
    int start = peek() < 0 ? text.length : at;
    boolean negative = accept('-');
    long digits = 0;
    double divisor = 0;
    int first = at;
    for (; at < text.length && at - first < 16; at++) {
      if (text[at] >= '0' && text[at] <= '9') {
        digits = digits * 10 + text[at] - '0';
        divisor *= 10;
      } else if (text[at] == '.' && divisor == 0) {
        divisor = 1;
      } else {
        break;
      }
    }
    if (at > first && (at == text.length || !isInNumber(text[at]))) {
      return (negative ? -digits : digits) / Math.max(1, divisor);
    }
    return unusualNumber(start);
  }

  private static boolean isInNumber(byte b) {
    return b == '.' || b == '-' || b == '+' || (b > 0 && Character.isLetterOrDigit(b));
  }

  private double unusualNumber(int start) throws CompileException {
    while (at < text.length && isInNumber(text[at])) {
      at++;
    }
    String word = new String(text, start, Math.min(at, text.length) - start, UTF_8);
    try {
      return switch (word.toLowerCase(Locale.ROOT)) {
        case "true", "yes" -> 1;
        case "false", "no" -> 0;
        case "nan", "-nan" -> Double.NaN;
        case "inf" -> Double.POSITIVE_INFINITY;
        case "-inf" -> Double.NEGATIVE_INFINITY;
        default -> Double.parseDouble(word);
      };
    } catch (NumberFormatException e) {
      at = start;
      throw expected("a number");
    }
  }

  /** Passes a block in braces, whatever it holds. */
  void skipBlock() throws CompileException {
    expect('{');
    for (int depth = 1; depth > 0; ) {
      if (isAtString()) {
        string();
      } else if (peek() < 0) {
        throw expected("\"}\"");
      } else {
        depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
        at++;
      }
    }
  }

  CompileException expected(String what) {
    if (peek() < 0) {
      return Faults.cut("where " + what + " should follow");
    }
    long line = 1 + IntStream.range(0, at).filter(i -> text[i] == '\n').count();
    String found = new String(text, at, Math.min(20, text.length - at), UTF_8);
    return Faults.damaged(
        "Line %s has %s in place of %s."
            .formatted(
                Faults.count(line), Faults.quote(found.lines().findFirst().orElse("")), what));
  }
}
