package dev.backlot.importer.scene;

import dev.backlot.format.Mesh;
import java.util.List;
import java.util.Map;

/** A mesh while it is being made. Each part has offsets for each of the morph targets. */
public record Shape(
    String name, List<Geometry> parts, List<Mesh.Morph> morphs, Map<String, String> metadata) {
  public Shape(String name, List<Geometry> parts, List<Mesh.Morph> morphs) {
    this(name, parts, morphs, Map.of());
  }

  Shape with(List<Geometry> others) {
    return new Shape(name, others, morphs, metadata);
  }
}
