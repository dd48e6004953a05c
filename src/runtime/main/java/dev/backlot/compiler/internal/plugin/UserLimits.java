package dev.backlot.compiler.internal.plugin;

import dev.backlot.base.Notices;
import dev.backlot.compiler.Limits;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.TreeSet;

/** The limits that the user has set in {@code limits.properties}. */
public final class UserLimits {
  private UserLimits() {}

  /** A mistake in the file costs that one setting, and is told. */
  public static Limits read(Path file, Limits defaults, Notices notices) {
    Properties settings = new Properties();
    try {
      settings.load(new StringReader(Files.readString(file).replace("\uFEFF", "")));
    } catch (NoSuchFileException e) {
      return defaults;
    } catch (IOException | IllegalArgumentException e) {
      if (Files.exists(file)) {
        notices.add("Skipped " + file + ": it cannot be read as UTF-8 properties.");
      }
      return defaults;
    }
    Limits limits = defaults;
    for (String name : new TreeSet<>(settings.stringPropertyNames())) {
      try {
        limits = limits.with(name, settings.getProperty(name, ""));
      } catch (IllegalArgumentException e) {
        notices.add(file + ": " + e.getMessage());
      }
    }
    return limits;
  }
}
