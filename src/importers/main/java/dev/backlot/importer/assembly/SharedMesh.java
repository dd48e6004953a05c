package dev.backlot.importer.assembly;

import dev.backlot.format.Mesh;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.Shape;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/** A mesh that any number of objects may show. */
public final class SharedMesh {
  final Shape shape;

  /** One for each of the shape's parts. */
  final List<Look.Source> looks;

  /** From its vertices to the frame that the engine gives it. */
  final Matrix4dc toEngine;

  /** Empty if it is not skinned. */
  public final List<Joint> joints;

  /**
   * A bone that the mesh follows.
   *
   * @param inverseBind from the mesh's vertices to the frame that the engine gives the bone
   */
  public record Joint(String name, Matrix4dc inverseBind) {}

  /** Takes parts whose vertices are in the engine's frame. */
  public SharedMesh(String name, List<Geometry> parts, List<Look.Source> looks) {
    this(new Shape(name, parts, List.of()), looks, new Matrix4d(), List.of());
  }

  SharedMesh(Shape shape, List<Look.Source> looks, Matrix4dc toEngine, List<Joint> joints) {
    this.shape = shape;
    this.looks = looks;
    this.toEngine = toEngine;
    this.joints = joints;
  }

  public SharedMesh following(List<Joint> bones) {
    return new SharedMesh(shape, looks, toEngine, bones);
  }

  public List<Look.Source> looks() {
    return looks;
  }

  public List<String> morphNames() {
    return shape.morphs().stream().map(Mesh.Morph::name).toList();
  }

  /** Returns meshes that lie in one frame as one. */
  static SharedMesh joined(String name, List<SharedMesh> meshes) {
    return new SharedMesh(
        new Shape(
            name, meshes.stream().flatMap(mesh -> mesh.shape.parts().stream()).toList(), List.of()),
        meshes.stream().flatMap(mesh -> mesh.looks.stream()).toList(),
        meshes.isEmpty() ? Frames.SAME : meshes.get(0).toEngine,
        List.of());
  }
}
