package dev.backlot.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Convex faces, counter-clockwise from outside. Every change makes a new shape. */
record Shape(List<List<Corner>> faces) {
  /** {@code part} tells a rig which limb the corner belongs to. */
  record Corner(Vector3fc position, Vector3fc normal, float u, float v, int part) {
    Corner withUv(double newU, double newV) {
      return new Corner(position, normal, (float) newU, (float) newV, part);
    }

    Corner with(Vector3fc newPosition, Vector3fc newNormal) {
      return new Corner(newPosition, newNormal, u, v, part);
    }
  }

  static Vector3f vector(double x, double y, double z) {
    return new Vector3f((float) x, (float) y, (float) z);
  }

  static float radians(double degrees) {
    return (float) Math.toRadians(degrees);
  }

  static Vector3f normalOf(List<Corner> face) {
    Vector3f sum = new Vector3f();
    Vector3fc first = face.get(0).position();
    for (int i = 2; i < face.size(); i++) {
      Vector3f edge = new Vector3f(face.get(i - 1).position()).sub(first);
      sum.add(edge.cross(new Vector3f(face.get(i).position()).sub(first)));
    }
    return sum.normalize();
  }

  Stream<Corner> corners() {
    return faces.stream().flatMap(List::stream);
  }

  Shape plus(Shape other) {
    return new Shape(Stream.concat(faces.stream(), other.faces.stream()).toList());
  }

  Shape map(UnaryOperator<Corner> change) {
    return new Shape(faces.stream().map(face -> face.stream().map(change).toList()).toList());
  }

  Shape transform(Matrix4f matrix) {
    Matrix3f normals = matrix.normal(new Matrix3f());
    return map(
        corner ->
            corner.with(
                matrix.transformPosition(corner.position(), new Vector3f()),
                normals.transform(corner.normal(), new Vector3f()).normalize()));
  }

  Shape at(double x, double y, double z) {
    return transform(new Matrix4f().translation(vector(x, y, z)));
  }

  Shape turnX(double degrees) {
    return transform(new Matrix4f().rotationX(radians(degrees)));
  }

  Shape turnY(double degrees) {
    return transform(new Matrix4f().rotationY(radians(degrees)));
  }

  Shape turnZ(double degrees) {
    return transform(new Matrix4f().rotationZ(radians(degrees)));
  }

  Shape scale(double factor) {
    return scale(factor, factor, factor);
  }

  Shape scale(double x, double y, double z) {
    return transform(new Matrix4f().scaling(vector(x, y, z)));
  }

  /** Lays a shape that is centred on the Y axis halfway between two points, along their line. */
  Shape between(Vector3f from, Vector3f to) {
    Quaternionf turn = new Quaternionf().rotationTo(vector(0, 1, 0), new Vector3f(to).sub(from));
    return transform(new Matrix4f().translation(new Vector3f(from).lerp(to, 0.5f)).rotate(turn));
  }

  /** Returns copies spread evenly about the Y axis. */
  Shape around(int count) {
    Shape all = this;
    for (int i = 1; i < count; i++) {
      all = all.plus(turnY(360.0 * i / count));
    }
    return all;
  }

  Shape part(int part) {
    return map(c -> new Corner(c.position(), c.normal(), c.u(), c.v(), part));
  }

  Shape repeatUv(double u, double v) {
    return map(corner -> corner.withUv(corner.u() * u, corner.v() * v));
  }

  Shape faceted() {
    List<List<Corner>> flat = new ArrayList<>();
    for (List<Corner> face : faces) {
      Vector3f normal = normalOf(face);
      flat.add(face.stream().map(corner -> corner.with(corner.position(), normal)).toList());
    }
    return new Shape(flat);
  }

  /** Moves each point a little, the same way wherever faces share it, and flattens the faces. */
  Shape rough(double amount, int seed) {
    return map(corner -> {
          Vector3fc p = corner.position();
          int x = Math.round(p.x() * 97) + 31 * Math.round(p.z() * 89);
          int y = Math.round(p.y() * 83);
          Vector3f shift =
              vector(
                  Noise.hash(x, y, seed), Noise.hash(x, y, seed + 1), Noise.hash(x, y, seed + 2));
          return corner.with(
              shift.sub(0.5f, 0.5f, 0.5f).mul(2 * (float) amount).add(p), corner.normal());
        })
        .faceted();
  }

  /** Gives each face texture coordinates in metres, upright as seen from outside. */
  Shape projected() {
    List<List<Corner>> mapped = new ArrayList<>();
    for (List<Corner> face : faces) {
      Vector3f normal = normalOf(face);
      Vector3f right =
          Math.abs(normal.y) > 0.99 ? vector(1, 0, 0) : vector(0, 1, 0).cross(normal).normalize();
      Vector3f down = new Vector3f(right).cross(normal);
      mapped.add(
          face.stream()
              .map(c -> c.withUv(right.dot(c.position()), down.dot(c.position())))
              .toList());
    }
    return new Shape(mapped);
  }
}
