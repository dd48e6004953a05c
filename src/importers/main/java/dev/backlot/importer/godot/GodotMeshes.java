package dev.backlot.importer.godot;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Vec3;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.assembly.SharedMesh;
import dev.backlot.importer.godot.GodotFile.Resource;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Solid;
import dev.backlot.importer.source.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Godot's own meshes: the primitives, and those that a text file holds. */
final class GodotMeshes {
  private final SceneBuilder scene;
  private final GodotMaterials materials;
  private final Map<Resource, Optional<SharedMesh>> known = new HashMap<>();

  GodotMeshes(SceneBuilder scene, GodotMaterials materials) {
    this.scene = scene;
    this.materials = materials;
  }

  Optional<SharedMesh> of(Resource mesh) throws CompileException {
    if (!known.containsKey(mesh)) {
      known.put(mesh, mesh.type().equals("ArrayMesh") ? Optional.of(saved(mesh)) : primitive(mesh));
    }
    return known.getOrDefault(mesh, Optional.empty());
  }

  private SharedMesh saved(Resource mesh) throws CompileException {
    List<Geometry> parts = new ArrayList<>();
    List<Look.Source> looks = new ArrayList<>();
    for (Tree surface : mesh.properties().get("_surfaces").items()) {
      parts.add(MeshSurface.read(surface, scene));
      looks.add(materials.source(surface.get("material"), mesh.file()));
      if (surface.get("blend_shapes").exists()) {
        scene.warn("The blend shapes of a mesh that is saved in Godot's form are not read.");
      }
    }
    return new SharedMesh(mesh.name(), parts, looks);
  }

  private Optional<SharedMesh> primitive(Resource mesh) {
    Tree given = mesh.properties();
    int around = given.whole("radial_segments", 64);
    double radius = given.number("radius", 0.5);
    int[] steps =
        Stream.of("width", "height", "depth")
            .mapToInt(axis -> 1 + given.whole("subdivide_" + axis, 0))
            .toArray();
    Solid solid =
        switch (mesh.type()) {
          case "BoxMesh" -> Solid.box(given.get("size").vector(1), steps, true);
          case "PlaneMesh" -> plane(given, 2, 1, steps);
          case "QuadMesh" -> plane(given, 1, 2, steps);
          case "PrismMesh" ->
              Solid.prism(given.get("size").vector(1), given.number("left_to_right", 0.5));
          case "SphereMesh" ->
              Solid.sphere(radius, given.number("height", 1), around, given.whole("rings", 32) + 1);
          case "CapsuleMesh" -> Solid.capsule(radius, given.number("height", 2), around);
          case "CylinderMesh" ->
              Solid.cylinder(
                  given.number("top_radius", 0.5),
                  given.number("bottom_radius", 0.5),
                  given.number("height", 2),
                  around);
          case "TorusMesh" ->
              Solid.torus(
                  given.number("inner_radius", 0.5),
                  given.number("outer_radius", 1),
                  given.whole("rings", 64),
                  given.whole("ring_segments", 32));
          default -> null;
        };
    if (solid == null) {
      scene.warn("A " + mesh.type() + " is not drawn.");
      return Optional.empty();
    }
    return Optional.of(
        new SharedMesh(
            mesh.name(),
            List.of((given.flag("flip_faces", false) ? solid.flipped() : solid).geometry(0)),
            List.of(materials.source(given.get("material"), mesh.file()))));
  }

  /** Takes the axis that it faces by default, from 0 for X. */
  private static Solid plane(Tree given, double side, int facing, int[] steps) {
    double[] size = given.get("size").numbers(side, side);
    int axis = given.whole("orientation", facing);
    Vec3 right = axis == 0 ? new Vec3(0, 0, -size[0]) : new Vec3(size[0], 0, 0);
    Vec3 down = axis == 1 ? new Vec3(0, 0, size[1]) : new Vec3(0, -size[1], 0);
    return Solid.sheet(
        given.get("center_offset").vector(0).plus(right, -0.5).plus(down, -0.5),
        right,
        down,
        steps[0],
        steps[2]);
  }
}
