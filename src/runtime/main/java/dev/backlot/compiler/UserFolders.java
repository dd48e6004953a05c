package dev.backlot.compiler;

import dev.backlot.base.OperatingSystem;
import java.nio.file.Path;
import java.util.Optional;

/** Where this user's Backlot files belong. The folders may not exist yet. */
public final class UserFolders {
  private UserFolders() {}

  /** Returns {@code BACKLOT_CACHE_DIR}, or the platform's usual place for a cache. */
  public static Path cache() {
    return variable("BACKLOT_CACHE_DIR")
        .orElseGet(
            () ->
                switch (OperatingSystem.CURRENT) {
                  case WINDOWS -> under("LOCALAPPDATA", "AppData/Local").resolve("Backlot/Cache");
                  case MAC -> OperatingSystem.home().resolve("Library/Caches/Backlot");
                  case UNIX -> under("XDG_CACHE_HOME", ".cache").resolve("backlot");
                });
  }

  /** Returns {@code BACKLOT_CONFIG_DIR}, or the platform's usual place for settings. */
  public static Path config() {
    return variable("BACKLOT_CONFIG_DIR")
        .orElseGet(
            () ->
                switch (OperatingSystem.CURRENT) {
                  case WINDOWS -> under("APPDATA", "AppData/Roaming").resolve("Backlot");
                  case MAC -> OperatingSystem.home().resolve("Library/Application Support/Backlot");
                  case UNIX -> under("XDG_CONFIG_HOME", ".config").resolve("backlot");
                });
  }

  private static Path under(String variable, String belowHome) {
    return variable(variable).orElseGet(() -> OperatingSystem.home().resolve(belowHome));
  }

  private static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name))
        .filter(value -> !value.isEmpty())
        .map(value -> Path.of(value).toAbsolutePath().normalize());
  }
}
