package dev.backlot.base;

/** The families of operating system that differ for the compiler. */
public enum OperatingSystem {
  WINDOWS,
  MAC,
  UNIX;

  public static final OperatingSystem CURRENT = named(System.getProperty("os.name"));

  private static OperatingSystem named(String name) {
    if (name.startsWith("Windows")) {
      return WINDOWS;
    }
    return name.startsWith("Mac") ? MAC : UNIX;
  }
}
