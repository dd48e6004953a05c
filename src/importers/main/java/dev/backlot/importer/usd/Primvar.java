package dev.backlot.importer.usd;

import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.SharedVertices;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Values on a surface: one for all, or one for each face, point or corner, perhaps by indices. */
record Primvar(Property values, Property indices, String interpolation) {
  static final Primvar NONE = new Primvar(Property.NONE, Property.NONE, "constant");

  private static final String PREFIX = "primvars:";

  /** Returns those to which a prim gives values, by their names without the prefix. */
  static Map<String, Primvar> of(Prim prim) {
    Map<String, Primvar> all = new HashMap<>();
    for (String name : prim.propertyNames(PREFIX)) {
      Property values = prim.property(name);
      if (!name.endsWith(":indices") && values.hasValue()) {
        all.put(
            name.substring(PREFIX.length()),
            of(values, prim.property(name + ":indices"), "constant"));
      }
    }
    return all;
  }

  static Primvar of(Property values, Property indices, String usual) {
    String stated = values.metadata("interpolation");
    return new Primvar(values, indices, stated.isEmpty() ? usual : stated);
  }

  boolean isConstant() {
    return interpolation.equals("constant");
  }

  boolean isOneForEach(int points) {
    return (interpolation.equals("vertex") || interpolation.equals("varying"))
        && !indices.exists()
        && values.numbers().size() == points * width();
  }

  boolean hasNumbers() {
    return values.numbers().size() >= width();
  }

  /** Returns how many numbers its type has: 3 for {@code color3f[]}. */
  int width() {
    String type = values.metadata("typeName");
    return IntStream.rangeClosed(2, 4)
        .filter(n -> type.indexOf('0' + n) >= 0)
        .findFirst()
        .orElse(1);
  }

  boolean isUvs() {
    return values.metadata("typeName").startsWith("texCoord2");
  }

  /** Returns its values with its indices applied, as long as those are sound. */
  float[] flattened(int width) {
    float[] all = values.numbers().floats();
    int[] picks = indices.numbers().ints();
    return picks.length > 0 && Arrays.stream(picks).allMatch(i -> i >= 0 && i < all.length / width)
        ? Geometry.gather(all, width, picks)
        : all;
  }

  /** Returns which value each corner has; nothing if there are too few for the faces. */
  Optional<SharedVertices.Mapping> mapping(int faces, int corners, int points) {
    int count = values.numbers().size() / width();
    int[] picks = indices.numbers().ints();
    int needed =
        switch (interpolation) {
          case "uniform" -> faces;
          case "vertex", "varying" -> points;
          case "faceVarying" -> corners;
          default -> 1;
        };
    if ((picks.length > 0 ? picks.length : count) < needed) {
      return Optional.empty();
    }
    SharedVertices.Mapping element =
        switch (interpolation) {
          case "uniform" -> (face, corner, point) -> face;
          case "vertex", "varying" -> (face, corner, point) -> point;
          case "faceVarying" -> (face, corner, point) -> corner;
          default -> (face, corner, point) -> 0;
        };
    return Optional.of(
        picks.length == 0
            ? element
            : (face, corner, point) -> {
              int pick = picks[element.at(face, corner, point)];
              return pick < count ? pick : -1;
            });
  }
}
