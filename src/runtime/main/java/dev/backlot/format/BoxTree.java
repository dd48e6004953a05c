package dev.backlot.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A tree of bounding boxes over one primitive's triangles, for casting rays. It reads the
 * primitive's buffers, so their storage must be open. Safe for any thread.
 *
 * <p>The triangles are sorted along a Morton curve and cut into equal leaves, so node n has the
 * children 2n and 2n + 1, and the tree is only that order and the boxes.
 */
public final class BoxTree {
  private static final int LEAF = 16;
  private static final double SLACK = 1e-9;

  private final ByteBuffer indices;
  private final int indexBytes;
  private final FloatBuffer positions;
  private final int triangles;
  private final int leaves;
  private final ByteBuffer data;
  private final IntBuffer order;

  /** For each node, its three minima and then its three maxima. */
  private final FloatBuffer boxes;

  /** Which triangles stop a ray, by how they are wound as seen from its origin. */
  public enum Faces {
    BOTH,
    COUNTER_CLOCKWISE,
    CLOCKWISE
  }

  /**
   * Where a ray meets a triangle.
   *
   * @param distance in lengths of the ray's direction
   * @param triangle its first index is at three times this
   */
  public record Hit(double distance, int triangle) {}

  private BoxTree(
      ByteBuffer indices, int indexBytes, FloatBuffer positions, @Nullable ByteBuffer stored) {
    this.indices = indices;
    this.indexBytes = indexBytes;
    this.positions = positions;
    triangles = indices.limit() / indexBytes / 3;
    leaves = Integer.highestOneBit(Math.max(1, 2 * ((triangles + LEAF - 1) / LEAF) - 1));
    data = stored == null ? ByteBuffer.allocate(4 * triangles + 48 * leaves) : stored;
    order = data.slice(0, 4 * triangles).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    boxes = data.slice(4 * triangles, 48 * leaves).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    if (stored == null) {
      sort();
      boxes.put(0, enclose());
    }
  }

  /** Returns the stored tree of a primitive of triangles, or else builds it. */
  public static BoxTree of(Primitive primitive) {
    return primitive.tree().hasRemaining()
        ? new BoxTree(
            primitive.indices(),
            primitive.indexBytes(),
            primitive.positions().asFloatBuffer(),
            primitive.tree())
        : of(primitive, primitive.positions().asFloatBuffer());
  }

  /** Builds the tree of a primitive whose vertices have been moved to these positions. */
  public static BoxTree of(Primitive primitive, FloatBuffer positions) {
    if (primitive.topology() != Primitive.Topology.TRIANGLES) {
      throw new IllegalArgumentException("Only triangles have a tree.");
    }
    return new BoxTree(primitive.indices(), primitive.indexBytes(), positions, null);
  }

  ByteBuffer data() {
    return data;
  }

  int triangles() {
    return triangles;
  }

  FloatBuffer positions() {
    return positions;
  }

  long bytes() {
    return data.limit() + indices.limit() + 4L * positions.limit();
  }

  /** Returns a copy on the heap, which outlives the storage. */
  BoxTree detached() {
    return new BoxTree(
        copy(indices),
        indexBytes,
        FloatBuffer.allocate(positions.limit()).put(0, positions, 0, positions.limit()),
        data.isDirect() ? copy(data) : data);
  }

  private static ByteBuffer copy(ByteBuffer bytes) {
    return ByteBuffer.allocate(bytes.limit())
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(0, bytes, 0, bytes.limit());
  }

  int vertex(int triangle, int corner) {
    int index = 3 * triangle + corner;
    return indexBytes == 2 ? indices.getChar(2 * index) : indices.getInt(4 * index);
  }

  private void sort() {
    float[] box = emptyBoxes(1);
    for (int i = 0; i < positions.limit(); i++) {
      extend(box, i % 3, positions.get(i), positions.get(i));
    }
    double scale =
        1023 / (double) Math.max(box[3] - box[0], Math.max(box[4] - box[1], box[5] - box[2]));
    long[] keys = new long[triangles];
    for (int triangle = 0; triangle < triangles; triangle++) {
      int at = 3 * vertex(triangle, 0);
      long code = 0;
      for (int axis = 0; axis < 3; axis++) {
        code |= spread((int) ((positions.get(at + axis) - box[axis]) * scale)) << axis;
      }
      keys[triangle] = code << 32 | triangle;
    }
    Arrays.sort(keys);
    for (int i = 0; i < triangles; i++) {
      order.put(i, (int) keys[i]);
    }
  }

  /** Puts two zeros between each of a number's low ten bits. */
  private static long spread(int value) {
    long bits = value & 0x3FF;
    bits = (bits | bits << 16) & 0x30000FF;
    bits = (bits | bits << 8) & 0x300F00F;
    bits = (bits | bits << 4) & 0x30C30C3;
    return (bits | bits << 2) & 0x9249249;
  }

  private float[] enclose() {
    float[] all = emptyBoxes(2 * leaves);
    for (int i = 0; i < 3 * triangles; i++) {
      int at = 3 * vertex(order.get(i / 3), i % 3);
      for (int axis = 0; axis < 3; axis++) {
        float value = positions.get(at + axis);
        extend(all, 6 * (leaves + i / 3 / LEAF) + axis, value, value);
      }
    }
    for (int node = 2 * leaves - 1; node > 1; node--) {
      for (int axis = 0; axis < 3; axis++) {
        extend(all, 6 * (node / 2) + axis, all[6 * node + axis], all[6 * node + 3 + axis]);
      }
    }
    return all;
  }

  private static float[] emptyBoxes(int count) {
    float[] all = new float[6 * count];
    for (int i = 0; i < all.length; i++) {
      all[i] = i % 6 < 3 ? Float.POSITIVE_INFINITY : Float.NEGATIVE_INFINITY;
    }
    return all;
  }

  private static void extend(float[] all, int at, float low, float high) {
    all[at] = low < all[at] ? low : all[at];
    all[at + 3] = high > all[at + 3] ? high : all[at + 3];
  }

  /** Returns the nearest triangle along a ray, which is in the primitive's own space. */
  public Optional<Hit> cast(Vec3 origin, Vec3 direction, Faces faces) {
    Ray ray = new Ray(origin, direction, faces);
    ray.visit(1);
    return ray.triangle < 0 ? Optional.empty() : Optional.of(new Hit(ray.nearest, ray.triangle));
  }

  Vec3 corner(int triangle, int corner) {
    int at = 3 * vertex(triangle, corner);
    return new Vec3(positions.get(at), positions.get(at + 1), positions.get(at + 2));
  }

  private final class Ray {
    final Vec3 origin;
    final Vec3 direction;
    final Faces faces;
    double nearest = Double.POSITIVE_INFINITY;
    int triangle = -1;

    Ray(Vec3 origin, Vec3 direction, Faces faces) {
      this.origin = origin;
      this.direction = direction;
      this.faces = faces;
    }

    void visit(int node) {
      if (!meets(node)) {
        return;
      }
      if (node < leaves) {
        visit(2 * node);
        visit(2 * node + 1);
        return;
      }
      int start = (node - leaves) * LEAF;
      for (int i = start; i < Math.min(triangles, start + LEAF); i++) {
        test(order.get(i));
      }
    }

    private boolean meets(int node) {
      double enter = 0;
      double leave = nearest;
      for (int axis = 0; axis < 3; axis++) {
        double low = boxes.get(6 * node + axis) - origin.get(axis);
        double high = boxes.get(6 * node + 3 + axis) - origin.get(axis);
        double step = direction.get(axis);
        if (low > high || (step == 0 && (low > 0 || high < 0))) {
          return false;
        }
        if (step != 0) {
          enter = Math.max(enter, (step > 0 ? low : high) / step);
          leave = Math.min(leave, (step > 0 ? high : low) / step);
        }
      }
      return enter <= leave * (1 + SLACK);
    }

    /** Möller and Trumbore's test. */
    private void test(int candidate) {
      Vec3 a = corner(candidate, 0);
      Vec3 ab = corner(candidate, 1).minus(a);
      Vec3 ac = corner(candidate, 2).minus(a);
      Vec3 p = direction.cross(ac);
      double determinant = ab.dot(p);
      Vec3 offset = origin.minus(a);
      Vec3 q = offset.cross(ab);
      double u = offset.dot(p) / determinant;
      double v = direction.dot(q) / determinant;
      double t = ac.dot(q) / determinant;
      boolean inside = u >= -SLACK && v >= -SLACK && u + v <= 1 + SLACK;
      boolean facing = faces == Faces.BOTH || (faces == Faces.CLOCKWISE) == (determinant < 0);
      if (inside && facing && t >= 0 && t < nearest) {
        nearest = t;
        triangle = candidate;
      }
    }
  }
}
