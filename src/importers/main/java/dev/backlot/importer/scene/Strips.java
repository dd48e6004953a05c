package dev.backlot.importer.scene;

import dev.backlot.format.Primitive;
import java.util.stream.IntStream;

/** Turns strips of lines or triangles into lists. */
public final class Strips {
  private Strips() {}

  /** Every second triangle is turned over, so that all face as the first does. */
  public static int[] list(int[] strip, Primitive.Topology topology) {
    int corners = topology.corners();
    return IntStream.range(0, corners * Math.max(0, strip.length - corners + 1))
        .map(
            i -> {
              int first = i / corners;
              int corner = i % corners;
              return strip[
                  first + (corners == 3 && first % 2 == 1 && corner > 0 ? 3 - corner : corner)];
            })
        .toArray();
  }
}
