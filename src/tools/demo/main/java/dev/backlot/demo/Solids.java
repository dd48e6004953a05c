package dev.backlot.demo;

import static dev.backlot.demo.Shape.vector;

import dev.backlot.demo.Shape.Corner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3f;

/** The basic shapes. Each is centred on the origin, but for a lathe, which follows its profile. */
final class Solids {
  private static final int[][] SQUARE = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  private static final double CREASE_COSINE = 0.7;

  private Solids() {}

  /** Returns a box with sharp edges. */
  static Shape slab(double width, double height, double depth) {
    double x = width / 2;
    double y = height / 2;
    return prism(depth, -x, -y, x, -y, x, y, -x, y);
  }

  /** Returns a box whose edges are softened enough to catch the light. */
  static Shape box(double width, double height, double depth) {
    Vector3f half = vector(width, height, depth).mul(0.5f);
    float bevel = Math.min(0.04f, 0.36f * half.get(half.minComponent()));
    List<List<Corner>> faces = new ArrayList<>();
    for (int axis = 0; axis < 3; axis++) {
      int next = (axis + 1) % 3;
      int last = (axis + 2) % 3;
      List<Corner> near = new ArrayList<>();
      List<Corner> far = new ArrayList<>();
      for (int[] signs : SQUARE) {
        Vector3f low = new Vector3f(-1).setComponent(next, signs[0]).setComponent(last, signs[1]);
        Vector3f high = new Vector3f(low).setComponent(axis, 1);
        near.add(bevelled(half, bevel, low, axis));
        far.add(bevelled(half, bevel, high, axis));
        faces.add(
            List.of(
                bevelled(half, bevel, low, next),
                bevelled(half, bevel, high, next),
                bevelled(half, bevel, high, last),
                bevelled(half, bevel, low, last)));
        for (Vector3f tip : axis == 0 ? List.of(low, high) : List.<Vector3f>of()) {
          faces.add(Stream.of(0, 1, 2).map(side -> bevelled(half, bevel, tip, side)).toList());
        }
      }
      faces.addAll(List.of(near, far));
    }
    return outwards(faces).projected();
  }

  private static Corner bevelled(Vector3f half, float bevel, Vector3f signs, int side) {
    Vector3f normal = new Vector3f().setComponent(side, signs.get(side));
    Vector3f position = new Vector3f(half).sub(bevel, bevel, bevel).mul(signs).fma(bevel, normal);
    return new Corner(position, normal, 0, 0, 0);
  }

  /** Returns a convex outline of x, y pairs, counter-clockwise, drawn out along Z. */
  static Shape prism(double depth, double... outline) {
    List<Corner> front = new ArrayList<>();
    List<Corner> back = new ArrayList<>();
    for (int i = 0; i < outline.length; i += 2) {
      front.add(corner(vector(outline[i], outline[i + 1], depth / 2)));
      back.add(corner(vector(outline[i], outline[i + 1], -depth / 2)));
    }
    List<List<Corner>> faces = new ArrayList<>();
    for (int i = 0; i < front.size(); i++) {
      int j = (i + 1) % front.size();
      faces.add(List.of(front.get(i), back.get(i), back.get(j), front.get(j)));
    }
    Collections.reverse(back);
    faces.addAll(List.of(front, back));
    return new Shape(faces).faceted().projected();
  }

  /** Returns a doorway's shape, standing on the origin. */
  static Shape arch(double width, double height, double depth) {
    double radius = width / 2;
    double[] outline = new double[4 + 2 * 7];
    outline[0] = -radius;
    outline[2] = radius;
    for (int i = 0; i < 7; i++) {
      outline[4 + 2 * i] = radius * Math.cos(Math.PI * i / 6);
      outline[5 + 2 * i] = height - radius + radius * Math.sin(Math.PI * i / 6);
    }
    return prism(depth, outline);
  }

  /**
   * Turns a profile of radius, height pairs, with the outside on its right, about the Y axis. U
   * runs once around, and V down the profile in metres.
   */
  static Shape lathe(int sides, double... profile) {
    int points = profile.length / 2;
    List<List<Corner>> faces = new ArrayList<>();
    double length = 0;
    for (int j = 0; j + 1 < points; j++) {
      double step =
          Math.hypot(profile[2 * j + 2] - profile[2 * j], profile[2 * j + 3] - profile[2 * j + 1]);
      for (int i = 0; i < sides; i++) {
        List<Corner> face = new ArrayList<>();
        for (int[] signs : SQUARE) {
          int end = signs[1] < 0 ? j : j + 1;
          double radius = profile[2 * end];
          if (radius > 1e-6 || signs[0] < 0) {
            double u = (signs[0] < 0 ? i : i + 1) / (double) sides;
            float angle = (float) (2 * Math.PI * (u % 1));
            Vector3f position = vector(0, profile[2 * end + 1], radius).rotateY(angle);
            Vector3f normal = slope(profile, j, j + signs[1]).rotateY(angle);
            double v = -length - (end - j) * step;
            face.add(new Corner(position, normal, (float) u, (float) v, 0));
          }
        }
        faces.add(face);
      }
      length += step;
    }
    return new Shape(faces);
  }

  private static Vector3f slope(double[] profile, int span, int neighbour) {
    Vector3f own = slope(profile, span);
    if (neighbour < 0 || 2 * neighbour + 3 >= profile.length) {
      return own;
    }
    Vector3f other = slope(profile, neighbour);
    return own.dot(other) > CREASE_COSINE ? own.add(other).normalize() : own;
  }

  private static Vector3f slope(double[] profile, int span) {
    int i = 2 * span;
    return vector(0, profile[i] - profile[i + 2], profile[i + 3] - profile[i + 1]).normalize();
  }

  static Shape cylinder(int sides, double radius, double height) {
    double y = height / 2;
    return lathe(sides, 0, -y, radius, -y, radius, y, 0, y);
  }

  /** Returns a flat ring with a square section. */
  static Shape hoop(int sides, double inner, double outer, double height) {
    double y = height / 2;
    return lathe(sides, inner, -y, outer, -y, outer, y, inner, y, inner, -y);
  }

  static Shape ball(int sides, double radius) {
    return lathe(sides, arc(sides * 2 / 3, 0, radius, 180));
  }

  static Shape torus(int sides, double radius, double thickness) {
    return lathe(sides, arc(9, radius, thickness, 360));
  }

  private static double[] arc(int steps, double offset, double radius, double degrees) {
    double[] profile = new double[2 * steps + 2];
    for (int i = 0; i <= steps; i++) {
      double angle = Math.toRadians(degrees * i / steps);
      profile[2 * i] = offset + radius * Math.sin(angle);
      profile[2 * i + 1] = -radius * Math.cos(angle);
    }
    return profile;
  }

  /** Returns a ball of 32 or 72 triangles (detail 2 or 3), for rocks and foliage. */
  static Shape nugget(int detail, double radius) {
    List<List<Corner>> faces = new ArrayList<>();
    for (int a = 0; a < detail; a++) {
      for (int b = 0; a + b < detail; b++) {
        Corner right = onBall(a + 1, b, detail, radius);
        Corner up = onBall(a, b + 1, detail, radius);
        faces.add(List.of(onBall(a, b, detail, radius), right, up));
        if (a + b + 1 < detail) {
          faces.add(List.of(right, onBall(a + 1, b + 1, detail, radius), up));
        }
      }
    }
    Shape top = outwards(faces).around(4);
    return top.plus(top.turnX(180));
  }

  private static Corner onBall(int a, int b, int detail, double radius) {
    double quarter = Math.PI / 2 / detail;
    Vector3f direction =
        vector(Math.sin(a * quarter), Math.sin(b * quarter), Math.sin((detail - a - b) * quarter))
            .normalize();
    return new Corner(new Vector3f(direction).mul((float) radius), direction, 0, 0, 0);
  }

  static Shape beam(Vector3f from, Vector3f to, double thickness) {
    return box(thickness, from.distance(to), thickness).between(from, to);
  }

  static Shape rod(Vector3f from, Vector3f to, double radius) {
    return cylinder(6, radius, from.distance(to)).between(from, to);
  }

  static Corner corner(Vector3f position) {
    return new Corner(position, vector(0, 1, 0), 0, 0, 0);
  }

  private static Shape outwards(List<List<Corner>> faces) {
    List<List<Corner>> turned = new ArrayList<>();
    for (List<Corner> face : faces) {
      List<Corner> copy = new ArrayList<>(face);
      if (Shape.normalOf(face).dot(face.get(0).position()) < 0) {
        Collections.reverse(copy);
      }
      turned.add(copy);
    }
    return new Shape(turned);
  }
}
