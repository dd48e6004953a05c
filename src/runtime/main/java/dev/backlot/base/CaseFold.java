package dev.backlot.base;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;

/** Compares names as a disk that ignores letter case does. */
public final class CaseFold {
  private CaseFold() {}

  /** Returns one spelling for all letter cases and Unicode normal forms. */
  public static String of(String name) {
    return composed(name).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  public static String of(Path name) {
    return of(name.toString());
  }

  /** Returns one spelling for all Unicode normal forms. */
  static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }
}
