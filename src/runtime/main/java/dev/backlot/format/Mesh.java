package dev.backlot.format;

import java.util.List;
import java.util.Map;

/**
 * Geometry that nodes place: one primitive for each material.
 *
 * @param metadata see {@link Model#metadata}
 */
public record Mesh(
    String name, List<Primitive> primitives, List<Morph> morphs, Map<String, String> metadata) {
  public Mesh {
    primitives = List.copyOf(primitives);
    morphs = List.copyOf(morphs);
    metadata = Map.copyOf(metadata);
  }

  public Mesh(String name, List<Primitive> primitives) {
    this(name, primitives, List.of(), Map.of());
  }

  public Mesh with(List<Primitive> others) {
    return new Mesh(name, others, morphs, metadata);
  }

  /** A morph target's name and its weight at rest. Its offsets are in each primitive. */
  public record Morph(String name, double weight) {}
}
