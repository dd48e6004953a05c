package dev.backlot.importer.scene;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Cuts faces into triangles, n - 2 for n corners, concave ones too. Reused from face to face. */
public final class Polygon {
  private int[] vertices = new int[8];
  private double[] xyz = new double[24];
  private int count;

  /**
   * For each list that it has cut into, as {@link dev.backlot.format.Primitive#innerEdges} has
   * them.
   */
  private final IdentityHashMap<IntList, IntList> innerEdges = new IdentityHashMap<>();

  private IntList marks = new IntList();
  private @Nullable IntList marked;

  /** Adds the next corner of the face. */
  public void add(int vertex, double x, double y, double z) {
    if (count == vertices.length) {
      vertices = Arrays.copyOf(vertices, 2 * count);
      xyz = Arrays.copyOf(xyz, 6 * count);
    }
    vertices[count] = vertex;
    xyz[3 * count] = x;
    xyz[3 * count + 1] = y;
    xyz[3 * count + 2] = z;
    count++;
  }

  /** Appends the face's triangles, with its winding, and starts a new face. */
  public void cutInto(IntList triangles) {
    if (count > 3 && triangles != marked) {
      marked = triangles;
      marks = innerEdges.computeIfAbsent(triangles, list -> new IntList());
    }
    if (count == 4 && isSplitByFirstDiagonal()) {
      emit(triangles, 0, 1, 2);
      emit(triangles, 0, 2, 3);
      count = 0;
      return;
    } else if (count > 3) {
      flatten();
    }
    int reflex = -1;
    for (int i = 0; count > 3 && i < count; i++) {
      if (turn((i + count - 1) % count, i, (i + 1) % count) < 0) {
        reflex = i;
      }
    }
    if (reflex < 0 || count == 4) {
      int hub = Math.max(reflex, 0);
      for (int i = 1; i < count - 1; i++) {
        emit(triangles, hub, (hub + i) % count, (hub + i + 1) % count);
      }
    } else {
      new Ears().clipInto(triangles);
    }
    count = 0;
  }

  /**
   * Tells whether the two triangles on either side of a quad's first diagonal face the same way.
   */
  private boolean isSplitByFirstDiagonal() {
    double ab = 0;
    double ad = 0;
    double bd = 0;
    double dd = 0;
    for (int i = 0; i < 3; i++) {
      double a = xyz[3 + i] - xyz[i];
      double b = xyz[9 + i] - xyz[i];
      double diagonal = xyz[6 + i] - xyz[i];
      ab += a * b;
      ad += a * diagonal;
      bd += b * diagonal;
      dd += diagonal * diagonal;
    }
    // This is (a × d) · (d × b).
    return ad * bd - ab * dd > 0;
  }

  /** Returns which edges of a list's triangles lie inside a face; empty if none does. */
  public byte[] innerEdges(IntList triangles) {
    IntList known = innerEdges.get(triangles);
    byte[] all = new byte[known == null ? 0 : triangles.size() / 3];
    for (int i = 0; known != null && i < known.size(); i++) {
      all[i] = (byte) known.get(i);
    }
    return all;
  }

  private void emit(IntList triangles, int a, int b, int c) {
    if (count > 3) {
      while (marks.size() < triangles.size() / 3) {
        marks.add(0);
      }
      marks.add(inner(a, b) | inner(b, c) << 1 | inner(c, a) << 2);
    }
    triangles.add(vertices[a], vertices[b], vertices[c]);
  }

  private int inner(int from, int to) {
    return to == from + 1 || (to == 0 && from == count - 1) ? 0 : 1;
  }

  /** Replaces each corner's x and y by its place in a plane where the face runs anticlockwise. */
  private void flatten() {
    for (int i = 3 * count - 1; i >= 0; i--) {
      xyz[i] -= xyz[i % 3];
    }
    double nx = 0;
    double ny = 0;
    double nz = 0;
    for (int a = 3, b = 6; b < 3 * count; a += 3, b += 3) {
      nx += xyz[a + 1] * xyz[b + 2] - xyz[a + 2] * xyz[b + 1];
      ny += xyz[a + 2] * xyz[b] - xyz[a] * xyz[b + 2];
      nz += xyz[a] * xyz[b + 1] - xyz[a + 1] * xyz[b];
    }
    int axis = Math.abs(nx) > Math.abs(ny) ? 0 : 1;
    double along = axis == 0 ? nx : ny;
    if (Math.abs(nz) >= Math.abs(along)) {
      axis = 2;
      along = nz;
    }
    for (int i = 0; i < 3 * count; i += 3) {
      double u = xyz[i + (axis + 1) % 3];
      double v = xyz[i + (axis + 2) % 3];
      xyz[i] = along < 0 ? -u : u;
      xyz[i + 1] = v;
    }
  }

  private double u(int corner) {
    return xyz[3 * corner];
  }

  private double v(int corner) {
    return xyz[3 * corner + 1];
  }

  private double turn(int a, int b, int c) {
    return (u(b) - u(a)) * (v(c) - v(a)) - (v(b) - v(a)) * (u(c) - u(a));
  }

  private boolean coincide(int a, int b) {
    return u(a) == u(b) && v(a) == v(b);
  }

  /** Ear clipping. Corners are sorted along one axis, so an ear looks only at those beside it. */
  private final class Ears {
    private final int[] before = new int[count];
    private final int[] after = new int[count];
    private final boolean[] clipped = new boolean[count];
    private final int[] rank = new int[count];
    private final int[] sorted =
        Arrays.stream(IntList.sequence(count))
            .boxed()
            .sorted((a, b) -> Double.compare(u(a), u(b)))
            .mapToInt(Integer::intValue)
            .toArray();

    void clipInto(IntList triangles) {
      for (int i = 0; i < count; i++) {
        before[i] = (i + count - 1) % count;
        after[i] = (i + 1) % count;
        rank[sorted[i]] = i;
      }
      int corner = 0;
      int misses = 0;
      // A face that crosses itself runs out of ears; what is left of it is clipped as it comes.
      boolean tangled = false;
      for (int left = count; left > 2; ) {
        tangled |= misses > left;
        if (tangled || left == 3 || isEar(before[corner], corner, after[corner])) {
          emit(triangles, before[corner], corner, after[corner]);
          after[before[corner]] = after[corner];
          before[after[corner]] = before[corner];
          clipped[corner] = true;
          corner = after[corner];
          misses = 0;
          left--;
        }
        corner = after[corner];
        misses++;
      }
    }

    private boolean isEar(int a, int b, int c) {
      double turn = turn(a, b, c);
      if (turn <= 0) {
        return turn == 0 && (coincide(a, b) || coincide(b, c) || coincide(a, c));
      }
      double least = Math.min(u(a), Math.min(u(b), u(c)));
      double most = Math.max(u(a), Math.max(u(b), u(c)));
      for (int step = -1; step <= 1; step += 2) {
        for (int i = rank[b] + step; i >= 0 && i < count; i += step) {
          int other = sorted[i];
          if (u(other) < least || u(other) > most) {
            break;
          }
          if (!clipped[other] && blocks(other, a, b, c)) {
            return false;
          }
        }
      }
      return true;
    }

    /** The seam that joins a hole to the outline visits its corners twice; those do not block. */
    private boolean blocks(int p, int a, int b, int c) {
      return turn(a, b, p) >= 0
          && turn(b, c, p) >= 0
          && turn(c, a, p) >= 0
          && !coincide(p, a)
          && !coincide(p, b)
          && !coincide(p, c);
    }
  }
}
