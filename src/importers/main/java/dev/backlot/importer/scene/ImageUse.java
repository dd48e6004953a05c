package dev.backlot.importer.scene;

import dev.backlot.format.Material;
import java.util.Map;

/** What a model takes an image for, which decides how it is filtered and compressed. */
public enum ImageUse {
  COLOUR,
  DATA,
  NORMAL;

  public static ImageUse of(Material.Slot slot) {
    return slot.isNormal() ? NORMAL : of(slot.srgb());
  }

  public static ImageUse of(boolean srgb) {
    return srgb ? COLOUR : DATA;
  }

  Map<String, String> arguments() {
    return this == COLOUR
        ? Map.of("colour-space", "srgb")
        : Map.of("colour-space", "linear", "normal-map", String.valueOf(this == NORMAL));
  }
}
