package dev.backlot.pack;

import java.util.Locale;
import java.util.regex.Pattern;

/** A system for which a zip is made, with the names that each library has for it. */
enum TargetSystem {
  WINDOWS_X64("natives-windows", "win", "Windows/x86_64", "win32-x86-64"),
  MACOS_ARM64("natives-macos-arm64", "mac-aarch64", "Mac/aarch64", "darwin-aarch64"),
  MACOS_X64("natives-macos", "mac", "Mac/x86_64", "darwin-x86-64");

  final String lwjgl;
  final String javafx;
  private final String sqlite;
  private final String jna;

  TargetSystem(String lwjgl, String javafx, String sqlite, String jna) {
    this.lwjgl = lwjgl;
    this.javafx = javafx;
    this.sqlite = sqlite;
    this.jna = jna;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Tells whether an entry of a jar is another system's native library. */
  boolean isForeign(String entry) {
    return entry.matches(".*\\.(so|dll|dylib|jnilib|a)")
        && (entry.startsWith("org/sqlite/native/") || entry.startsWith("com/sun/jna/"))
        && !entry.contains("/" + sqlite + "/")
        && !entry.contains("/" + jna + "/");
  }

  /** Tells by its {@code release} file whether a JDK is for this system. */
  boolean runs(String release) {
    return release.contains(this == WINDOWS_X64 ? "OS_NAME=\"Windows" : "OS_NAME=\"Darwin")
        && Pattern.compile(
                "OS_ARCH=\"(" + (this == MACOS_ARM64 ? "aarch64" : "x86_64|amd64") + ")\"")
            .matcher(release)
            .find();
  }
}
