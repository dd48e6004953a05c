package dev.backlot.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.platform.win32.WinNT.HANDLE;
import dev.backlot.base.FileStamp;
import dev.backlot.base.OperatingSystem;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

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
    FileStamp.setChangeTimes(WindowsCalls::changeTime);
    List<String> own = WindowsArguments.of(WindowsCalls.commandLine());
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
      WindowsCalls.setCurrentFolder(System.getProperty("java.home"));
    }
  }

  /**
   * Returns stdout or stderr, as UTF-8 unless it is a console, which takes the letters themselves.
   */
  public static Writer standardStream(boolean error) {
    Optional<HANDLE> console = console(error);
    if (console.isEmpty()) {
      return new PrintWriter(error ? System.err : System.out, false, UTF_8);
    }
    return new Writer() {
      @Override
      public void write(char[] text, int from, int length) throws IOException {
        if (!WindowsCalls.writeConsole(console.get(), new String(text, from, length))) {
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

  private static Optional<HANDLE> console(boolean error) {
    return HERE ? WindowsCalls.console(error) : Optional.empty();
  }
}
