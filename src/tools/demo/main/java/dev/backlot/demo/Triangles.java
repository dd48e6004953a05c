package dev.backlot.demo;

import dev.backlot.demo.Shape.Corner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A shape as indexed triangles, with corners that are nearly the same merged. */
record Triangles(List<Corner> corners, List<Integer> indices) {
  static Triangles of(Shape shape) {
    Map<Corner, Integer> numbers = new LinkedHashMap<>();
    List<Integer> indices = new ArrayList<>();
    for (List<Corner> face : shape.map(Triangles::rounded).faces()) {
      for (int i = 2; i < face.size(); i++) {
        for (Corner corner : List.of(face.get(0), face.get(i - 1), face.get(i))) {
          indices.add(numbers.computeIfAbsent(corner, key -> numbers.size()));
        }
      }
    }
    return new Triangles(List.copyOf(numbers.keySet()), indices);
  }

  private static Corner rounded(Corner corner) {
    return corner
        .with(rounded(corner.position()), rounded(corner.normal()).normalize())
        .withUv(rounded(corner.u()), rounded(corner.v()));
  }

  private static Vector3f rounded(Vector3fc vector) {
    return new Vector3f(rounded(vector.x()), rounded(vector.y()), rounded(vector.z()));
  }

  private static float rounded(float value) {
    return Math.round(value * 4096) / 4096f;
  }
}
