package dev.backlot.base;

/** The families of operating system that differ for the compiler. */
public enum Platform {
  WINDOWS,
  MAC,
  UNIX;

  public static final Platform CURRENT = named(System.getProperty("os.name"));

  private static Platform named(String name) {
    if (name.startsWith("Windows")) {
      return WINDOWS;
    }
    return name.startsWith("Mac") ? MAC : UNIX;
  }
}
