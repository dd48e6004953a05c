package dev.backlot.importer.scene;

import dev.backlot.format.Material;
import java.util.Map;
import java.util.regex.Pattern;

/** What a model takes an image for, which decides how it is filtered and compressed. */
public enum ImageUse {
  COLOUR,
  DATA,
  NORMAL;

  /** The usual endings of maps that hold measurements and not colours. */
  private static final Pattern DATA_MAP =
      Pattern.compile(
          "(?i)(normal(map|gl|dx)?|rough(ness)?|metal(lic|ness)|gloss(iness)?|occlusion|height"
              + "|displacement|bump|opacity|[-_ .](n|nor|nrm|ao|orm|arm|disp|mask))"
              + "([-_ .](gl|dx|\\d+k?))*\\.\\w+$");

  private static final Pattern NORMAL_MAP =
      Pattern.compile("(?i)(normal(map|gl|dx)?|[-_ .](n|nor|nrm))([-_ .](gl|dx|\\d+k?))*\\.\\w+$");

  /** The formats whose header can go before the name. */
  private static final Pattern STATES_ITS_SPACE =
      Pattern.compile("(?i)\\.(dds|ktx2?|psd|psb|tiff?)$");

  public static ImageUse of(Material.Slot slot) {
    return slot.isNormal() ? NORMAL : of(slot.srgb());
  }

  public static ImageUse of(boolean srgb) {
    return srgb ? COLOUR : DATA;
  }

  /** Returns what a file's name says. */
  public static ImageUse byName(String name) {
    return NORMAL_MAP.matcher(name).find() ? NORMAL : of(!DATA_MAP.matcher(name).find());
  }

  /**
   * Asks for nothing if the file's name says as much, so that a build needs only its usual output.
   */
  Map<String, String> argumentsFor(String file) {
    return byName(file) == this && !STATES_ITS_SPACE.matcher(file).find()
        ? Map.of()
        : this == DATA && byName(file) != NORMAL ? Map.of("colour-space", "linear") : arguments();
  }

  Map<String, String> arguments() {
    return this == COLOUR
        ? Map.of("colour-space", "srgb")
        : Map.of("colour-space", "linear", "normal-map", String.valueOf(this == NORMAL));
  }
}
