package dev.backlot.importer.source;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Limits;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;

/** The failures that readers share, so that one cause is always told in the same words. */
public final class Faults {
  private Faults() {}

  public static CompileException damaged(String message) {
    return new CompileException(Reason.DAMAGED, message);
  }

  public static CompileException unsupported(String message) {
    return new CompileException(Reason.UNSUPPORTED, message);
  }

  public static CompileException tooLarge(String message) {
    return new CompileException(Reason.TOO_LARGE, message);
  }

  /** Reports a failure in our words, with a decoder's exception as its detail. */
  public static CompileException because(Reason reason, String message, Exception cause) {
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    return new CompileException(reason, message, List.of(), List.of(), trace.toString());
  }

  /**
   * Reports a file that stops too soon.
   *
   * @param where completes "The file ends ..."
   */
  public static CompileException cut(String where) {
    return damaged("The file ends " + where + ". It may still be being copied.");
  }

  /** Reports a file that holds fewer things than it promises. */
  public static CompileException cut(long found, long promised, String things) {
    return cut("after " + count(found) + " of " + count(promised) + " " + things);
  }

  /** Returns the size of a buffer that is about to be allocated, if the limits allow it. */
  public static int checkBuffer(Limits limits, long bytes, String what) throws CompileException {
    if (bytes < 0 || bytes > limits.bufferBytes()) {
      throw tooLarge(
          what + " would pass the limit of " + count(limits.bufferBytes()) + " bytes a buffer.");
    }
    return (int) bytes;
  }

  /** Refuses a model that draws too much. */
  public static void checkTriangles(Limits limits, long triangles) throws CompileException {
    if (triangles > limits.triangles()) {
      throw tooLarge(
          "The model draws "
              + count(triangles)
              + " triangles; the limit is "
              + count(limits.triangles())
              + ".");
    }
  }

  /** Refuses a scene that is nested too deeply. */
  public static void checkDepth(Limits limits, int depth) throws CompileException {
    if (depth > limits.nodeDepth()) {
      throw tooLarge(
          "The scene passes the limit of " + count(limits.nodeDepth()) + " levels of nodes.");
    }
  }

  /** Writes a number with thousands separators. */
  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** Quotes a piece of the user's file, shortened and without control characters. */
  public static String quote(String text) {
    String shown = text.length() > 80 ? text.substring(0, 80) + "..." : text;
    return "\"" + shown.replaceAll("\\p{Cc}", "?") + "\"";
  }
}
