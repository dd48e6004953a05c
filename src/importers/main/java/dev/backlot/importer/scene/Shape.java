package dev.backlot.importer.scene;

import dev.backlot.format.Mesh;
import java.util.List;

/** A mesh while it is being made. Each part has offsets for each of the morph targets. */
public record Shape(String name, List<Geometry> parts, List<Mesh.Morph> morphs) {}
