package dev.backlot.cli;

import dev.backlot.base.ControlCharacters;
import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.system.Windows;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a command speaks: results, messages and a progress bar. Safe for any thread. */
final class Terminal {
  private static final int BAR_WIDTH = 30;

  private final PrintWriter results;
  private final PrintWriter messages;
  private final boolean interactive;
  private String barLine = "";

  /**
   * @param interactive whether a person is watching the messages
   */
  Terminal(Writer results, Writer messages, boolean interactive) {
    this.results = new PrintWriter(results, true);
    this.messages = new PrintWriter(messages, true);
    this.interactive = interactive;
  }

  /** Java cannot tell whether stderr is a terminal, so the launcher does. */
  static Terminal system() {
    return new Terminal(
        Windows.standardStream(false),
        Windows.standardStream(true),
        Boolean.getBoolean("backlot.terminal") || Windows.showsErrorsOnAConsole());
  }

  PrintWriter results() {
    return results;
  }

  PrintWriter messages() {
    return messages;
  }

  /** Prints one line to stdout. */
  void result(String line) {
    print(results, line);
  }

  /** Prints one line to stderr. */
  void message(@Nullable String line) {
    print(messages, String.valueOf(line));
  }

  /** Prints a worker's stack trace or crash report to stderr. */
  void detail(CompileException failure) {
    failure.detail().replace("\t", "    ").lines().forEach(this::message);
  }

  /** Returns a bar that shows only on a terminal, and leaves nothing behind when it is closed. */
  Bar bar(String task, long total) {
    return new Bar(task, total);
  }

  /** Shows how far the pass through a Unity package has come, until it ends. */
  void unpacking(Path file, double share) {
    if (interactive) {
      draw(
          share < 1
              ? "Opening "
                  + ControlCharacters.escape(Disk.name(file))
                  + ": "
                  + Math.round(100 * share)
                  + "%"
              : "");
    }
  }

  void flush() {
    results.flush();
    messages.flush();
  }

  private synchronized void print(PrintWriter stream, String line) {
    String bar = barLine;
    draw("");
    stream.println(ControlCharacters.escape(line));
    draw(bar);
  }

  private synchronized void draw(String bar) {
    if (!bar.equals(barLine)) {
      messages.print("\r" + " ".repeat(barLine.length()) + "\r" + bar);
      messages.flush();
      barLine = bar;
    }
  }

  /** Counts finished assets. */
  final class Bar implements AutoCloseable {
    private final String task;
    private long total;
    private long done;

    private Bar(String task, long total) {
      this.task = task;
      this.total = total;
      redraw();
    }

    synchronized void step() {
      done++;
      redraw();
    }

    synchronized void setTotal(long total) {
      this.total = total;
    }

    private void redraw() {
      if (interactive && total > 0) {
        int filled = (int) (BAR_WIDTH * Math.min(done, total) / total);
        String bar = "=".repeat(filled) + "-".repeat(BAR_WIDTH - filled);
        draw(task + " [" + bar + "] " + done + " of " + total);
      }
    }

    @Override
    public void close() {
      draw("");
    }
  }
}
