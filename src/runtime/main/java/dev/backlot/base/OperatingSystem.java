package dev.backlot.base;

import java.nio.file.Path;

/** The families of operating system that differ for the compiler. */
public enum OperatingSystem {
  WINDOWS,
  MAC,
  UNIX;

  public static final OperatingSystem CURRENT = named(System.getProperty("os.name"));

  /** Returns the user's home folder. */
  public static Path home() {
    String named = CURRENT == WINDOWS ? "" : System.getenv().getOrDefault("HOME", "");
    return Path.of(named.isEmpty() ? System.getProperty("user.home") : named)
        .toAbsolutePath()
        .normalize();
  }

  private static OperatingSystem named(String name) {
    if (name.startsWith("Windows")) {
      return WINDOWS;
    }
    return name.startsWith("Mac") ? MAC : UNIX;
  }
}
