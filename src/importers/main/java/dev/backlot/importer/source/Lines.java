package dev.backlot.importer.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import java.io.IOException;
import java.util.Locale;

/**
 * Reads words and numbers from text, line by line, with no object for each. Lines may end in LF, CR
 * LF or CR. Text comes out as one character a byte, so that names in any encoding stay distinct;
 * {@link #decode} makes it readable.
 */
public final class Lines {
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };
  private static final long FULL_MANTISSA = 100_000_000_000_000_000L;

  private static final int MOST_TYPED_LINES = 200;

  private final ByteWindow window;
  private byte[] bytes;
  private int at;
  private int end;
  private long number;
  private boolean terminated = true;
  private boolean loneCarriageReturns;

  public Lines(ByteWindow window) throws IOException {
    this.window = window;
    if (window.has(3)) {
      String start = new String(window.bytes, window.position, 3, ISO_8859_1);
      if (start.equals("\357\273\277")) {
        window.position += 3;
      } else if (start.startsWith("\377\376") || start.startsWith("\376\377")) {
        throw Faults.unsupported("The text is saved as UTF-16. Save it as UTF-8.");
      }
    }
    bytes = window.bytes;
  }

  /** Turns text from {@link #word} or {@link #rest} into what its author typed. */
  public static String decode(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }

  /** Moves to the next line, and the window to the byte after it; returns false at the end. */
  public boolean next() throws IOException {
    int length = 0;
    boolean found;
    do {
      length = lineEnd(window.bytes, window.position + length, window.limit) - window.position;
      found = window.position + length < window.limit;
    } while (!found && window.fetch());
    if (!found && length == 0) {
      at = end;
      return false;
    }
    int ending = found ? 1 : 0;
    if (found && window.bytes[window.position + length] == '\r' && !loneCarriageReturns) {
      boolean pair = window.has(length + 2) && window.bytes[window.position + length + 1] == '\n';
      ending = pair ? 2 : 1;
      loneCarriageReturns = number == 0 && !pair;
    }
    bytes = window.bytes;
    at = window.take(length + ending);
    end = at + length;
    terminated = found;
    number++;
    return true;
  }

  private static int lineEnd(byte[] text, int from, int limit) {
    for (int i = from; i < limit; i++) {
      byte b = text[i];
      if (b <= '\r' && (b == '\n' || b == '\r')) {
        return i;
      }
    }
    return limit;
  }

  /** Tells whether the latest line had a line end, which only a file's last line can lack. */
  public boolean terminated() {
    return terminated;
  }

  /**
   * Warns if the latest line lacks its end in a file too long to have been typed. Programs end
   * their lines, so its last number may have lost digits.
   */
  public void warnOfAbruptEnd(Job job) {
    if (!terminated && number > MOST_TYPED_LINES) {
      job.warn("The last line has no line end. The file may be cut short.");
    }
  }

  /** Tells whether the line has more words before its end or a comment. */
  public boolean hasWord() {
    skipSpace();
    return at < end && bytes[at] != '#';
  }

  /** Like {@link #hasWord}, but a final backslash continues the line on the next. */
  public boolean continues() throws IOException {
    while (hasWord() && bytes[at] == '\\') {
      if (!next()) {
        return false;
      }
    }
    return at < end && bytes[at] != '#';
  }

  /** Moves to the next word, on this line or a later one; returns false if there is none. */
  public boolean seekWord() throws IOException {
    while (!hasWord()) {
      if (!next()) {
        return false;
      }
    }
    return true;
  }

  /** Passes the next word if it is this lower-case one, in any letter case. */
  public boolean accept(String keyword) {
    skipSpace();
    int length = keyword.length();
    if (end - at < length || !endsWord(at + length)) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if ((bytes[at + i] | 0x20) != (keyword.charAt(i) | 0x20)) {
        return false;
      }
    }
    at += length;
    return true;
  }

  /** Passes the very next character if it is this one. */
  public boolean accept(char symbol) {
    boolean present = at < end && bytes[at] == symbol;
    at += present ? 1 : 0;
    return present;
  }

  /** Tells whether the word that was being read has ended. */
  public boolean atWordEnd() {
    return endsWord(at);
  }

  /** Returns the next word, or nothing at the end of the line. */
  public String word() {
    skipSpace();
    int start = at;
    skipWord();
    return new String(bytes, start, at - start, ISO_8859_1);
  }

  public void skipWord() {
    skipSpace();
    while (!endsWord(at)) {
      at++;
    }
  }

  /** Moves the window to where binary data starts after a header's last word and one space. */
  public void resumeAsBytes() {
    if (at < end) {
      window.position = at + 1;
    }
  }

  /** Returns the next word in lower case. */
  public String keyword() {
    return word().toLowerCase(Locale.ROOT);
  }

  /** Returns what is left of the line, trimmed. */
  public String rest() {
    String rest = new String(bytes, at, end - at, ISO_8859_1).trim();
    at = end;
    return rest;
  }

  /** Reads a whole number, and stops at the first character that is not part of it. */
  public int integer() throws CompileException {
    skipSpace();
    int start = at;
    boolean negative = accept('-');
    int first = negative || !accept('+') ? at : start + 1;
    long value = 0;
    int i = first;
    for (; i < end && bytes[i] >= '0' && bytes[i] <= '9' && value <= Integer.MAX_VALUE; i++) {
      value = value * 10 + (bytes[i] - '0');
    }
    if (i == first || value > Integer.MAX_VALUE) {
      at = start;
      throw expected("a whole number");
    }
    at = i;
    return (int) (negative ? -value : value);
  }

  /** Reads a number. A decimal comma, which exporters write in some locales, counts as a point. */
  public double number() throws CompileException {
    skipSpace();
    int start = at;
    boolean negative = accept('-');
    long mantissa = 0;
    int decimals = -1;
    int i = at;
    for (; i < end && mantissa < FULL_MANTISSA; i++) {
      byte b = bytes[i];
      if (b >= '0' && b <= '9') {
        mantissa = mantissa * 10 + (b - '0');
        decimals += decimals < 0 ? 0 : 1;
      } else if (b == '.' && decimals < 0) {
        decimals = 0;
      } else {
        break;
      }
    }
    boolean hasDigits = i - at > (decimals < 0 ? 0 : 1);
    at = i;
    int exponent = -Math.max(decimals, 0);
    if (hasDigits && i + 1 < end && (bytes[i] | 0x20) == 'e' && !endsWord(i + 1)) {
      at++;
      exponent += Math.max(-999, Math.min(999, integer()));
    }
    if (!hasDigits || !endsWord(at) || Math.abs(exponent) >= POWERS_OF_TEN.length) {
      at = start;
      return unusualNumber();
    }
    double value =
        exponent < 0 ? mantissa / POWERS_OF_TEN[-exponent] : mantissa * POWERS_OF_TEN[exponent];
    return negative ? 0 - value : value;
  }

  private double unusualNumber() throws CompileException {
    int start = at;
    String word = keyword();
    if (word.contains("nan") || word.contains("inf") || word.contains(".#")) {
      return Double.NaN;
    }
    try {
      return Double.parseDouble(word.replace(',', '.'));
    } catch (NumberFormatException e) {
      at = start;
      throw expected("a number");
    }
  }

  /** Reports that the next word is not what the format wants here. */
  public CompileException expected(String what) {
    String word = decode(word());
    return fault(
        word.isEmpty() ? "lacks " + what : "has " + Faults.quote(word) + " in place of " + what);
  }

  /**
   * Reports a mistake on this line, or a cut file if the line is an unfinished last one.
   *
   * @param problem completes "Line 7 ..."
   */
  public CompileException fault(String problem) {
    return terminated
        ? Faults.damaged("Line " + Faults.count(number) + " " + problem + ".")
        : Faults.cut("in the middle of line " + Faults.count(number) + ", which " + problem);
  }

  private boolean endsWord(int index) {
    return index >= end || (bytes[index] & 0xFF) <= ' ';
  }

  private void skipSpace() {
    while (at < end && (bytes[at] & 0xFF) <= ' ') {
      at++;
    }
  }
}
