package dev.backlot.compiler.internal.worker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.backlot.base.OperatingSystem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks the system how much memory a process really holds. */
public final class ResidentMemory {
  private static final boolean HAS_PROC = Files.exists(Path.of("/proc/self/status"));

  /** How often it is cheap enough to ask. */
  public static final long PERIOD_MILLIS = HAS_PROC ? 50 : 1_000;

  private ResidentMemory() {}

  /** Returns bytes, or 0 if the process is gone or the system does not tell. */
  static long of(long pid) {
    try {
      if (HAS_PROC) {
        String status = Files.readString(Path.of("/proc", "" + pid, "status"), ISO_8859_1);
        return kibibytes("VmRSS:\\s*(\\d+)", status);
      }
      if (OperatingSystem.CURRENT == OperatingSystem.WINDOWS) {
        String row = outputOf("tasklist", "/FI", "PID eq " + pid, "/FO", "CSV", "/NH");
        return kibibytes(",\"([^\"]*)\"\\s*$", row);
      }
      return kibibytes("(\\d+)", outputOf("ps", "-o", "rss=", "-p", "" + pid));
    } catch (IOException e) {
      return 0;
    }
  }

  private static long kibibytes(String pattern, String text) {
    Matcher number = Pattern.compile(pattern).matcher(text);
    return number.find() ? Long.parseLong("0" + number.group(1).replaceAll("\\D", "")) << 10 : 0;
  }

  private static String outputOf(String... command) throws IOException {
    try (InputStream out =
        new ProcessBuilder(command).redirectErrorStream(true).start().getInputStream()) {
      return new String(out.readAllBytes(), ISO_8859_1);
    }
  }
}
