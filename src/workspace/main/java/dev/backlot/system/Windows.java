package dev.backlot.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.FileStamp;
import dev.backlot.base.OperatingSystem;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.OptionalLong;

/**
 * Makes this process at home on Windows. On another system each method leaves things as they are.
 */
public final class Windows {
  private static final boolean HERE = OperatingSystem.CURRENT == OperatingSystem.WINDOWS;

  private Windows() {}

  /** Call first. Returns the arguments as the user gave them. */
  public static String[] start(String[] args) {
    if (!HERE) {
      return args;
    }
    FileStamp.setChangeTimes(Kernel32::changeTime);
    List<String> own = WindowsArguments.of(Kernel32.commandLine());
    // Another program may have called main, with a command line that is not Backlot's.
    return args.length == 0 || own.isEmpty() || !isAlike(args[0], own.get(0))
        ? args
        : own.toArray(String[]::new);
  }

  private static boolean isAlike(String javas, String ours) {
    return javas.equals(ours)
        || javas.contains("\"")
        || ours.chars().anyMatch(letter -> letter > 127);
  }

  /**
   * Lets go of the folder that the process was started in, which could otherwise not be renamed.
   */
  public static void leaveWorkingFolder() {
    if (HERE) {
      Kernel32.setCurrentFolder(System.getProperty("java.home"));
    }
  }

  /**
   * Returns stdout or stderr, as UTF-8 unless it is a console, which takes the letters themselves.
   */
  public static Writer standardStream(boolean error) {
    OptionalLong console = console(error);
    if (console.isEmpty()) {
      return new PrintWriter(error ? System.err : System.out, false, UTF_8);
    }
    return new Writer() {
      @Override
      public void write(char[] text, int from, int length) throws IOException {
        if (!Kernel32.writeConsole(console.getAsLong(), new String(text, from, length))) {
          throw new IOException("The console has gone.");
        }
      }

      @Override
      public void flush() {}

      @Override
      public void close() {}
    };
  }

  public static boolean showsErrorsOnAConsole() {
    return console(true).isPresent();
  }

  private static OptionalLong console(boolean error) {
    return HERE
        ? Kernel32.console(error ? Kernel32.STANDARD_ERROR : Kernel32.STANDARD_OUTPUT)
        : OptionalLong.empty();
  }
}
