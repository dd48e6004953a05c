package dev.backlot.importer.scene;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import java.util.Arrays;

/** Makes a reader's primitive safe for native code and for a GPU. */
final class Cleaning {
  private Cleaning() {}

  /** Checks and tidies a primitive. Returns how many faces had to go for want of a position. */
  static int clean(Geometry geometry) throws CompileException {
    int count = geometry.vertexCount();
    Geometry.checkIndices(geometry.indices, count);
    if (geometry.indices.length < count / 2) {
      keepUsedVertices(geometry);
    }
    int dropped = areFinite(geometry.positions()) ? 0 : dropUnplaced(geometry);
    if (geometry.has(Attribute.WEIGHTS)) {
      normalizeWeights(geometry);
    }
    return dropped;
  }

  /** Takes no time for unused vertices, since many primitives may share one long stream. */
  private static void keepUsedVertices(Geometry geometry) {
    int[] used = geometry.indices.clone();
    Arrays.sort(used);
    int count = 0;
    for (int vertex : used) {
      if (count == 0 || used[count - 1] != vertex) {
        used[count++] = vertex;
      }
    }
    int[] indices = new int[used.length];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = Arrays.binarySearch(used, 0, count, geometry.indices[i]);
    }
    geometry.indices = indices;
    geometry.gather(Arrays.copyOf(used, count));
  }

  private static boolean areFinite(float[] values) {
    float zero = 0;
    for (float value : values) {
      zero += value * 0;
    }
    return zero == 0;
  }

  private static int dropUnplaced(Geometry geometry) {
    float[] positions = geometry.positions();
    int each = geometry.cornersEach();
    int faces = geometry.indices.length / each;
    IntList kept = new IntList();
    IntList groups = new IntList();
    for (int face = 0; face < faces; face++) {
      boolean placed = true;
      for (int i = 0; i < 3 * each; i++) {
        placed &= Float.isFinite(positions[3 * geometry.indices[face * each + i / 3] + i % 3]);
      }
      for (int i = 0; placed && i < each; i++) {
        kept.add(geometry.indices[face * each + i]);
      }
      if (placed) {
        groups.add(geometry.smoothingOf(face));
      }
    }
    geometry.indices = kept.toArray();
    geometry.innerEdges = new byte[0];
    geometry.smoothing = geometry.smoothing.length == 1 ? geometry.smoothing : groups.toArray();
    keepUsedVertices(geometry);
    return faces - groups.size();
  }

  private static void normalizeWeights(Geometry geometry) {
    float[] weights = geometry.get(Attribute.WEIGHTS).clone();
    float[] joints = geometry.get(Attribute.JOINTS).clone();
    for (int vertex = 0; vertex < weights.length; vertex += 4) {
      float sum = 0;
      for (int i = vertex; i < vertex + 4; i++) {
        boolean pulls = weights[i] > 0 && Float.isFinite(weights[i]);
        weights[i] = pulls ? weights[i] : 0;
        joints[i] = pulls ? joints[i] : 0;
        sum += weights[i];
      }
      for (int i = vertex; i < vertex + 4; i++) {
        weights[i] = sum > 0 ? weights[i] / sum : i == vertex ? 1 : 0;
      }
    }
    geometry.put(Attribute.WEIGHTS, weights);
    geometry.put(Attribute.JOINTS, joints);
  }
}
