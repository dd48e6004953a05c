package dev.backlot.format;

import java.util.List;

/** Geometry that nodes place: one primitive for each material. */
public record Mesh(String name, List<Primitive> primitives, List<Morph> morphs) {
  public Mesh {
    primitives = List.copyOf(primitives);
    morphs = List.copyOf(morphs);
  }

  /** A morph target's name and its weight at rest. Its offsets are in each primitive. */
  public record Morph(String name, double weight) {}
}
