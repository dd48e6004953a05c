package dev.backlot.importer.scene;

import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive.Topology;
import java.util.Arrays;

/** Makes the normals that a source lacks, and brings those that it has to unit length. */
final class Normals {
  /**
   * Stored flat normals need a vertex for each corner, six times as many. Above this size they are
   * left to the renderer, which gives the same look.
   */
  private static final int MOST_FLAT_TRIANGLES = 100_000;

  private static final double CREASE_COSINE = Math.cos(Math.toRadians(40));
  private static final double HALF_CREASE_COSINE = Math.cos(Math.toRadians(20));

  /** Comparing every pair of faces is kept to points where no more than this many meet. */
  private static final int MOST_FACES_COMPARED = 128;

  private final Geometry geometry;
  private final boolean[] lacking;
  private final float[] faceNormals;
  private final float[] faceAreas;
  private final CornerValues values;
  private final float[] normal = new float[3];

  private Normals(Geometry geometry, boolean[] lacking) {
    this.geometry = geometry;
    this.lacking = lacking;
    faceNormals = new float[geometry.indices.length];
    faceAreas = new float[geometry.indices.length / 3];
    values = new CornerValues(geometry, Attribute.NORMAL);
  }

  /**
   * Completes a primitive's normals.
   *
   * @param choice the plug-in's {@code normals} argument
   */
  static void complete(Geometry geometry, String choice) {
    boolean[] lacking = new boolean[geometry.vertexCount()];
    int lackCount = normalize(geometry, lacking);
    if (lackCount == 0) {
      return;
    }
    if (!choice.equals("auto")) {
      geometry.smooth(choice.equals("flat") ? Geometry.FLAT : Geometry.CREASED);
    }
    boolean flat = geometry.smoothing.length == 1 && geometry.smoothing[0] == Geometry.FLAT;
    boolean heavy =
        choice.equals("auto") && geometry.count(Topology.TRIANGLES) > MOST_FLAT_TRIANGLES;
    // A stored flat normal would not follow a morph.
    boolean leftFlat = flat && lackCount == lacking.length && (heavy || !geometry.morphs.isEmpty());
    if (geometry.topology != Topology.TRIANGLES || leftFlat) {
      geometry.attributes.remove(Attribute.NORMAL);
    } else {
      new Normals(geometry, lacking).compute();
    }
  }

  private static int normalize(Geometry geometry, boolean[] lacking) {
    if (!geometry.has(Attribute.NORMAL)) {
      Arrays.fill(lacking, true);
      return lacking.length;
    }
    float[] normals = geometry.get(Attribute.NORMAL).clone();
    int lackCount = 0;
    for (int vertex = 0; vertex < lacking.length; vertex++) {
      lacking[vertex] = normalize(normals, 3 * vertex) == 0;
      lackCount += lacking[vertex] ? 1 : 0;
    }
    geometry.put(Attribute.NORMAL, normals);
    return lackCount;
  }

  /** Scales three floats to unit length. Returns the length that they had, or 0 for none. */
  static double normalize(float[] values, int at) {
    double x = values[at];
    double y = values[at + 1];
    double z = values[at + 2];
    double length = Math.sqrt(x * x + y * y + z * z);
    boolean usable = length > 0 && length < Double.POSITIVE_INFINITY;
    double scale = 1 / length;
    values[at] = usable ? (float) (x * scale) : 0;
    values[at + 1] = usable ? (float) (y * scale) : 0;
    values[at + 2] = usable ? (float) (z * scale) : 0;
    return usable ? length : 0;
  }

  private void compute() {
    int[] indices = geometry.indices;
    float[] positions = geometry.positions();
    for (int corner = 0; corner < indices.length; corner += 3) {
      measureFace(positions, indices, corner);
    }
    // The corners at each point in space, as linked lists.
    int[] place =
        geometry.attributes.size() == 1 && geometry.morphs.isEmpty()
            ? IntList.sequence(lacking.length)
            : Meshopt.samePositions(positions);
    int[] first = new int[place.length];
    int[] next = new int[indices.length];
    Arrays.fill(first, -1);
    for (int corner = indices.length - 1; corner >= 0; corner--) {
      next[corner] = first[place[indices[corner]]];
      first[place[indices[corner]]] = corner;
    }
    int[] corners = new int[MOST_FACES_COMPARED];
    for (int head : first) {
      int count = 0;
      for (int corner = head; corner >= 0; corner = next[corner]) {
        corners = count < corners.length ? corners : Arrays.copyOf(corners, 2 * count);
        corners[count++] = corner;
      }
      shadePoint(corners, count);
    }
    values.apply();
  }

  private void measureFace(float[] p, int[] indices, int corner) {
    int a = 3 * indices[corner];
    int b = 3 * indices[corner + 1];
    int c = 3 * indices[corner + 2];
    float ux = p[b] - p[a];
    float uy = p[b + 1] - p[a + 1];
    float uz = p[b + 2] - p[a + 2];
    float vx = p[c] - p[a];
    float vy = p[c + 1] - p[a + 1];
    float vz = p[c + 2] - p[a + 2];
    faceNormals[corner] = uy * vz - uz * vy;
    faceNormals[corner + 1] = uz * vx - ux * vz;
    faceNormals[corner + 2] = ux * vy - uy * vx;
    faceAreas[corner / 3] = (float) normalize(faceNormals, corner);
  }

  private void shadePoint(int[] corners, int count) {
    boolean smooth = count > 0 && isSmooth(corners, count);
    for (int i = 0; i < count; i++) {
      int face = corners[i] / 3;
      if (!lacking[geometry.indices[corners[i]]]) {
        continue;
      }
      if (!smooth) {
        Arrays.fill(normal, 0);
        if (geometry.smoothingOf(face) != Geometry.FLAT && count <= MOST_FACES_COMPARED) {
          for (int j = 0; j < count; j++) {
            if (areSmoothed(face, corners[j] / 3)) {
              accumulate(corners[j] / 3);
            }
          }
        }
        if (normalize(normal, 0) == 0) {
          System.arraycopy(faceNormals, 3 * face, normal, 0, 3);
          normal[2] = faceAreas[face] == 0 ? 1 : normal[2];
        }
        // Triangles of one flat face differ by rounding, which would keep their vertices apart.
        for (int axis = 0; axis < 3; axis++) {
          normal[axis] = Math.round(normal[axis] * 16384) / 16384f;
        }
      }
      values.set(corners[i], normal);
    }
  }

  /** Tells whether all the faces at a point share one normal, and leaves it in {@link #normal}. */
  private boolean isSmooth(int[] corners, int count) {
    int group = geometry.smoothingOf(corners[0] / 3);
    normal[0] = 0;
    normal[1] = 0;
    normal[2] = 0;
    for (int i = 0; i < count; i++) {
      if (group == Geometry.FLAT || geometry.smoothingOf(corners[i] / 3) != group) {
        return false;
      }
      accumulate(corners[i] / 3);
    }
    boolean smooth = normalize(normal, 0) > 0;
    for (int i = 0; smooth && group == Geometry.CREASED && i < count; i++) {
      smooth = cosine(corners[i] / 3, normal, 0) >= HALF_CREASE_COSINE;
    }
    return smooth;
  }

  private boolean areSmoothed(int face, int other) {
    int group = geometry.smoothingOf(face);
    return group == geometry.smoothingOf(other)
        && (group != Geometry.CREASED || cosine(face, faceNormals, 3 * other) >= CREASE_COSINE);
  }

  private float cosine(int face, float[] direction, int at) {
    return faceNormals[3 * face] * direction[at]
        + faceNormals[3 * face + 1] * direction[at + 1]
        + faceNormals[3 * face + 2] * direction[at + 2];
  }

  private void accumulate(int face) {
    normal[0] += faceNormals[3 * face] * faceAreas[face];
    normal[1] += faceNormals[3 * face + 1] * faceAreas[face];
    normal[2] += faceNormals[3 * face + 2] * faceAreas[face];
  }
}
