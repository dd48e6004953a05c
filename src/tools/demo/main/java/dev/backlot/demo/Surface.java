package dev.backlot.demo;

import java.util.EnumMap;
import java.util.Map;

/**
 * A material.
 *
 * @param colour sRGB, as 0xRRGGBB, like {@code glow}
 */
record Surface(
    String name, int colour, double roughness, double metallic, int glow, Map<Use, Bitmap> maps) {

  /** {@code PACKED} holds occlusion, roughness and metalness in R, G and B. */
  enum Use {
    COLOUR,
    NORMAL,
    PACKED,
    GLOW
  }

  static Surface plain(String name, int colour, double roughness) {
    return new Surface(name, colour, roughness, 0, 0, Map.of());
  }

  static Surface textured(Bitmap picture) {
    return new Surface(
        picture.stem(), 0xFFFFFF, 0.85, 0, 0, new EnumMap<>(Map.of(Use.COLOUR, picture)));
  }
}
