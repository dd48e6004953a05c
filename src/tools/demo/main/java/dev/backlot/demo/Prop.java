package dev.backlot.demo;

import java.util.LinkedHashMap;
import java.util.Map;

/** One mesh in the making: a shape for each of its surfaces. */
final class Prop {
  final String name;
  final Map<Surface, Shape> parts = new LinkedHashMap<>();

  Prop(String name) {
    this.name = name;
  }

  Prop add(Surface surface, Shape shape) {
    parts.merge(surface, shape, Shape::plus);
    return this;
  }

  Prop add(Swatch swatch, Shape shape) {
    return add(Swatch.ATLAS, swatch.paint(shape));
  }
}
