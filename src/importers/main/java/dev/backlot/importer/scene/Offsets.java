package dev.backlot.importer.scene;

import java.util.Arrays;
import java.util.List;

/**
 * A morph target while it is being made.
 *
 * @param points those that it moves. See {@link Geometry#morph}.
 * @param positions three floats for each of those
 * @param normals likewise, or empty
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Offsets(int[] points, float[] positions, float[] normals) {
  public static final Offsets NONE = new Offsets(new int[0], new float[0], new float[0]);

  /** Keeps only what moves, from offsets for every point. Either array may be empty. */
  public static Offsets ofAll(float[] positions, float[] normals) {
    IntList moved = new IntList();
    for (int point = 0; point < Math.max(positions.length, normals.length) / 3; point++) {
      if (moves(positions, 3 * point) || moves(normals, 3 * point)) {
        moved.add(point);
      }
    }
    int[] points = moved.toArray();
    return new Offsets(
        points,
        positions.length == 0
            ? new float[3 * points.length]
            : Geometry.gather(positions, 3, points),
        normals.length == 0 ? normals : Geometry.gather(normals, 3, points));
  }

  private static boolean moves(float[] values, int at) {
    return at < values.length && (values[at] != 0 || values[at + 1] != 0 || values[at + 2] != 0);
  }

  /** Returns three floats a vertex that are equal where all targets move two vertices alike. */
  static float[] keys(List<Offsets> targets, int[] points) {
    long[] hashes = new long[Arrays.stream(points).max().orElse(0) + 1];
    for (int target = 0; target < targets.size(); target++) {
      Offsets own = targets.get(target);
      for (int i = 0; i < own.points.length; i++) {
        if (own.points[i] < hashes.length) {
          long hash = hashes[own.points[i]] + target + 1;
          for (int k = 3 * i; k < 3 * i + 3; k++) {
            hash =
                (hash ^ hash >>> 31) * 0x9E3779B97F4A7C15L
                    + Float.floatToIntBits(own.positions[k])
                    + ((long) Float.floatToIntBits(own.normals.length == 0 ? 0 : own.normals[k])
                        << 32);
          }
          hashes[own.points[i]] = hash;
        }
      }
    }
    float[] keys = new float[3 * points.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = (float) (hashes[points[i / 3]] >>> (22 * (i % 3)) & 0x3FFFFF);
    }
    return keys;
  }
}
