package dev.backlot.importer.scene;

import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive;
import dev.backlot.format.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The simple shapes that engines and scene formats have built in. Each stands about the origin,
 * with Y up.
 */
public final class Solid {
  /** A side has at most so many steps. */
  private static final int MOST_STEPS = 512;

  private final DoubleList positions = new DoubleList();
  private final DoubleList normals = new DoubleList();
  private final DoubleList uvs = new DoubleList();
  private final IntList indices = new IntList();

  /** A point of an outline that is turned about Y, and the outline's normal there. */
  private record Ring(double radius, double y, double outward, double upward) {}

  private Solid() {}

  /**
   * Makes a rectangle whose image has its top left at the corner, and whose front is the side where
   * it reads rightly.
   */
  public static Solid sheet(Vec3 corner, Vec3 right, Vec3 down, int columns, int rows) {
    return new Solid().face(corner, right, down, columns, rows, -1);
  }

  /**
   * Makes a box.
   *
   * @param steps along X, Y and Z
   * @param atlas whether the sides share one image, three by two, and do not each show all of it
   */
  public static Solid box(Vec3 size, int[] steps, boolean atlas) {
    Vec3 x = new Vec3(size.x(), 0, 0);
    Vec3 y = new Vec3(0, size.y(), 0);
    Vec3 z = new Vec3(0, 0, size.z());
    List<Vec3> outs = List.of(z, x, z.times(-1), x.times(-1), y, y.times(-1));
    List<Vec3> rights = List.of(x, z.times(-1), x.times(-1), z, x.times(-1), x);
    Solid box = new Solid();
    for (int side = 0; side < 6; side++) {
      Vec3 down = side < 4 ? y.times(-1) : z.times(-1);
      box.face(
          outs.get(side).times(0.5).plus(rights.get(side), -0.5).plus(down, -0.5),
          rights.get(side),
          down,
          steps[side == 1 || side == 3 ? 2 : 0],
          steps[side < 4 ? 1 : 2],
          atlas ? side : -1);
    }
    return box;
  }

  /** Makes a roof: a triangle in X and Y whose tip lies at a share of its width. */
  public static Solid prism(Vec3 size, double tip) {
    Vec3 back = new Vec3(0, 0, -size.z());
    Vec3 top = new Vec3(size.x() * (tip - 0.5), size.y() / 2, size.z() / 2);
    Vec3 left = new Vec3(-size.x() / 2, -size.y() / 2, size.z() / 2);
    Vec3 right = new Vec3(size.x() / 2, -size.y() / 2, size.z() / 2);
    Solid roof =
        sheet(top, back, right.plus(top, -1), 1, 1)
            .face(top.plus(back, 1), back.times(-1), left.plus(top, -1), 1, 1, -1)
            .face(left, right.plus(left, -1), back, 1, 1, -1);
    for (int end = 0; end < 2; end++) {
      for (Vec3 corner : end == 0 ? List.of(top, left, right) : List.of(top, right, left)) {
        roof.indices.add(roof.positions.size() / 3);
        roof.vertex(
            corner.plus(back, end),
            new Vec3(0, 0, 1 - 2 * end),
            0.5 + corner.x() / size.x(),
            0.5 - corner.y() / size.y());
      }
    }
    return roof;
  }

  /** Makes a ball, which is flattened unless its height is twice its radius. */
  public static Solid sphere(double radius, double height, int segments, int rings) {
    int steps = Math.max(2, Math.min(MOST_STEPS, rings));
    return new Solid()
        .turned(
            segments,
            IntStream.rangeClosed(0, steps)
                .mapToObj(
                    step -> {
                      double across = step == steps ? 0 : Math.sin(Math.PI * step / steps);
                      double up = Math.cos(Math.PI * step / steps);
                      return new Ring(
                          radius * across, height / 2 * up, across * height / 2, up * radius);
                    })
                .toList());
  }

  /** Takes its whole height, with both ends. */
  public static Solid capsule(double radius, double height, int segments) {
    List<Ring> outline = new ArrayList<>();
    for (int step = 0; step <= 17; step++) {
      double angle = Math.PI / 16 * (step <= 8 ? step : step - 1);
      double across = step == 17 ? 0 : Math.sin(angle);
      outline.add(
          new Ring(
              radius * across,
              radius * Math.cos(angle) + (step <= 8 ? 1 : -1) * Math.max(0, height / 2 - radius),
              across,
              Math.cos(angle)));
    }
    return new Solid().turned(segments, outline);
  }

  /** Makes a cylinder or, with no radius at the top, a cone. */
  public static Solid cylinder(double top, double bottom, double height, int segments) {
    double y = height / 2;
    return new Solid()
        .turned(segments, List.of(new Ring(0, y, 0, 1), new Ring(top, y, 0, 1)))
        .turned(
            segments,
            List.of(
                new Ring(top, y, height, bottom - top), new Ring(bottom, -y, height, bottom - top)))
        .turned(segments, List.of(new Ring(bottom, -y, 0, -1), new Ring(0, -y, 0, -1)));
  }

  public static Solid torus(double inner, double outer, int segments, int rings) {
    int steps = Math.max(3, Math.min(MOST_STEPS, rings));
    double thickness = Math.abs(outer - inner) / 2;
    return new Solid()
        .turned(
            segments,
            IntStream.rangeClosed(0, steps)
                .mapToObj(
                    step -> {
                      double angle = 2 * Math.PI * step / steps;
                      return new Ring(
                          (inner + outer) / 2 + thickness * Math.sin(angle),
                          thickness * Math.cos(angle),
                          Math.sin(angle),
                          Math.cos(angle));
                    })
                .toList());
  }

  public Geometry geometry(int material) {
    Geometry geometry =
        new Geometry(Primitive.Topology.TRIANGLES, material, floats(positions), indices.toArray());
    geometry.put(Attribute.NORMAL, floats(normals));
    geometry.put(Attribute.UV0, floats(uvs));
    return geometry;
  }

  /** Turns it so that what was up lies along X, Y or Z, from 0 to 2. */
  public Solid along(int axis) {
    Solid other = new Solid();
    for (int i = 0; i < positions.size(); i++) {
      int from = i - i % 3 + (i + 4 - axis) % 3;
      other.positions.add(positions.get(from));
      other.normals.add(normals.get(from));
    }
    Arrays.stream(uvs.toArray()).forEach(other.uvs::add);
    Arrays.stream(indices.toArray()).forEach(other.indices::add);
    return other;
  }

  /** Turns it inside out. */
  public Solid flipped() {
    Solid other = new Solid();
    for (int i = 0; i < positions.size(); i++) {
      other.positions.add(positions.get(i));
      other.normals.add(-normals.get(i));
    }
    Arrays.stream(uvs.toArray()).forEach(other.uvs::add);
    for (int i = indices.size() - 1; i >= 0; i--) {
      other.indices.add(indices.get(i));
    }
    return other;
  }

  private static float[] floats(DoubleList values) {
    float[] all = new float[values.size()];
    for (int i = 0; i < all.length; i++) {
      all[i] = (float) values.get(i);
    }
    return all;
  }

  /** Takes its cell of an image of three by two, or -1 for the whole. */
  private Solid face(Vec3 corner, Vec3 right, Vec3 down, int across, int along, int cell) {
    int columns = Math.max(1, Math.min(MOST_STEPS, across));
    int rows = Math.max(1, Math.min(MOST_STEPS, along));
    for (int row = 0; row <= rows; row++) {
      for (int column = 0; column <= columns; column++) {
        double u = (double) column / columns;
        double v = (double) row / rows;
        if (row < rows && column < columns) {
          quad(columns, true, true);
        }
        vertex(
            corner.plus(right, u).plus(down, v),
            down.cross(right),
            cell < 0 ? u : (cell % 3 + u) / 3,
            cell < 0 ? v : (v + (cell < 3 ? 0 : 1)) / 2);
      }
    }
    return this;
  }

  /** Takes an outline from the top down. */
  private Solid turned(int segments, List<Ring> outline) {
    int columns = Math.max(3, Math.min(MOST_STEPS, segments));
    for (int row = 0; row < outline.size(); row++) {
      Ring ring = outline.get(row);
      for (int column = 0; column <= columns; column++) {
        double angle = 2 * Math.PI * (column % columns) / columns;
        Vec3 out = new Vec3(-Math.sin(angle), 0, -Math.cos(angle));
        if (row + 1 < outline.size() && column < columns) {
          quad(columns, ring.radius != 0, outline.get(row + 1).radius != 0);
        }
        vertex(
            new Vec3(0, ring.y, 0).plus(out, ring.radius),
            new Vec3(0, ring.upward, 0).plus(out, ring.outward),
            (double) column / columns,
            row / (outline.size() - 1.0));
      }
    }
    return this;
  }

  /**
   * Adds the triangles to the right of the next vertex and below it, but for one that a pole makes
   * a line.
   */
  private void quad(int columns, boolean upper, boolean lower) {
    int first = positions.size() / 3;
    int[] corners = {0, columns + 1, 1, 1, columns + 1, columns + 2};
    for (int i = upper ? 0 : 3; i < (lower ? 6 : 3); i++) {
      indices.add(first + corners[i]);
    }
  }

  private void vertex(Vec3 position, Vec3 normal, double u, double v) {
    for (int axis = 0; axis < 3; axis++) {
      positions.add(position.get(axis));
      normals.add(normal.length() > 0 ? normal.get(axis) / normal.length() : 0);
    }
    uvs.add(u);
    uvs.add(v);
  }
}
