package dev.backlot.render.pick;

import dev.backlot.render.pose.Piece;
import dev.backlot.render.scene.Vectors;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.joml.Vector3d;

/**
 * A tree of bounding boxes over a piece's triangles. They are sorted along a Morton curve and cut
 * into equal leaves, so node n has the children 2n and 2n + 1. It reads the piece's storage.
 */
final class TriangleTree {
  private static final int LEAF = 16;

  private final ByteBuffer indices;
  private final int indexBytes;
  private final FloatBuffer positions;
  private final int[] order;
  private final int leaves;

  /** For each node, its three minima and then its three maxima. */
  private final float[] boxes;

  TriangleTree(Piece piece) {
    indices = piece.primitive().indices();
    indexBytes = piece.primitive().indexBytes();
    positions = piece.positions();
    order = mortonOrder(piece);
    leaves = Integer.highestOneBit(Math.max(1, 2 * ((order.length + LEAF - 1) / LEAF) - 1));
    boxes = new float[12 * leaves];
    for (int i = 0; i < boxes.length; i++) {
      boxes[i] = i % 6 < 3 ? Float.POSITIVE_INFINITY : Float.NEGATIVE_INFINITY;
    }
    for (int i = 0; i < order.length; i++) {
      for (int corner = 0; corner < 3; corner++) {
        int vertex = vertex(order[i], corner);
        for (int axis = 0; axis < 3; axis++) {
          float value = positions.get(vertex + axis);
          extend(leaves + i / LEAF, axis, value, value);
        }
      }
    }
    for (int node = 2 * leaves - 1; node > 1; node--) {
      for (int axis = 0; axis < 3; axis++) {
        extend(node / 2, axis, boxes[6 * node + axis], boxes[6 * node + 3 + axis]);
      }
    }
  }

  private void extend(int node, int axis, float low, float high) {
    int at = 6 * node + axis;
    boxes[at] = low < boxes[at] ? low : boxes[at];
    boxes[at + 3] = high > boxes[at + 3] ? high : boxes[at + 3];
  }

  private int[] mortonOrder(Piece piece) {
    Vector3d min = Vectors.of(piece.bounds().min());
    Vector3d size = Vectors.of(piece.bounds().size());
    double scale = 1023 / size.get(size.maxComponent());
    long[] keys = new long[piece.primitive().indexCount() / 3];
    for (int triangle = 0; triangle < keys.length; triangle++) {
      int vertex = vertex(triangle, 0);
      long code = 0;
      for (int axis = 0; axis < 3; axis++) {
        code |= spread((int) ((positions.get(vertex + axis) - min.get(axis)) * scale)) << axis;
      }
      keys[triangle] = code << 32 | triangle;
    }
    Arrays.sort(keys);
    return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
  }

  /** Puts two zeros between each of a number's low ten bits. */
  private static long spread(int value) {
    long bits = value & 0x3FF;
    bits = (bits | bits << 16) & 0x30000FF;
    bits = (bits | bits << 8) & 0x300F00F;
    bits = (bits | bits << 4) & 0x30C30C3;
    return (bits | bits << 2) & 0x9249249;
  }

  /** Returns where a corner's position starts. */
  private int vertex(int triangle, int corner) {
    int index = 3 * triangle + corner;
    return 3 * (indexBytes == 2 ? indices.getChar(2 * index) : indices.getInt(4 * index));
  }

  /**
   * Returns how many lengths of the direction away the nearest triangle is, or infinity.
   *
   * @param side 1 to meet only counter-clockwise triangles, -1 only clockwise ones, 0 both
   */
  double cast(Vector3d origin, Vector3d direction, int side) {
    return cast(1, origin, direction, side, Double.POSITIVE_INFINITY);
  }

  private double cast(int node, Vector3d origin, Vector3d direction, int side, double nearest) {
    if (!meets(node, origin, direction, nearest)) {
      return nearest;
    }
    if (node < leaves) {
      double first = cast(2 * node, origin, direction, side, nearest);
      return cast(2 * node + 1, origin, direction, side, first);
    }
    double best = nearest;
    int start = (node - leaves) * LEAF;
    for (int i = start; i < Math.min(order.length, start + LEAF); i++) {
      best = Math.min(best, distance(order[i], origin, direction, side));
    }
    return best;
  }

  private boolean meets(int node, Vector3d origin, Vector3d direction, double limit) {
    double enter = 0;
    double leave = limit;
    for (int axis = 0; axis < 3; axis++) {
      double low = boxes[6 * node + axis] - origin.get(axis);
      double high = boxes[6 * node + 3 + axis] - origin.get(axis);
      double step = direction.get(axis);
      if (low > high || (step == 0 && (low > 0 || high < 0))) {
        return false;
      }
      if (step != 0) {
        enter = Math.max(enter, (step > 0 ? low : high) / step);
        leave = Math.min(leave, (step > 0 ? high : low) / step);
      }
    }
    return enter <= leave * (1 + 1e-9);
  }

  /** Möller and Trumbore's test. */
  private double distance(int triangle, Vector3d origin, Vector3d direction, int side) {
    Vector3d a = corner(triangle, 0);
    Vector3d ab = corner(triangle, 1).sub(a);
    Vector3d ac = corner(triangle, 2).sub(a);
    Vector3d p = direction.cross(ac, new Vector3d());
    double determinant = ab.dot(p);
    Vector3d offset = origin.sub(a, a);
    double u = offset.dot(p) / determinant;
    Vector3d q = offset.cross(ab);
    double v = direction.dot(q) / determinant;
    double t = ac.dot(q) / determinant;
    boolean inside = u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9;
    return inside && t >= 0 && determinant * side >= 0 ? t : Double.POSITIVE_INFINITY;
  }

  private Vector3d corner(int triangle, int corner) {
    int at = vertex(triangle, corner);
    return new Vector3d(positions.get(at), positions.get(at + 1), positions.get(at + 2));
  }
}
