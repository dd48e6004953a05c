package dev.backlot.takeout.glb;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Returns copies of buffers, with that mended which Backlot draws and glTF forbids. */
final class Repairs {
  private static final float TOLERANCE = 1e-4f;

  private Repairs() {}

  static ByteBuffer finite(ByteBuffer given) {
    ByteBuffer floats =
        ByteBuffer.allocate(given.limit())
            .put(0, given, 0, given.limit())
            .order(ByteOrder.LITTLE_ENDIAN);
    for (int at = 0; at < floats.limit(); at += 4) {
      if (!Float.isFinite(floats.getFloat(at))) {
        floats.putFloat(at, 0);
      }
    }
    return floats;
  }

  /**
   * Gives unit length to the so many floats that start at {@code first} and every {@code step}
   * floats on.
   */
  static ByteBuffer unit(ByteBuffer given, int width, int first, int step) {
    ByteBuffer floats = finite(given);
    for (int at = 4 * first; at < floats.limit(); at += 4 * step) {
      double square = 0;
      for (int i = 0; i < width; i++) {
        double value = floats.getFloat(at + 4 * i);
        square += value * value;
      }
      for (int i = 0; Math.abs(square - 1) > TOLERANCE && i < width; i++) {
        floats.putFloat(
            at + 4 * i,
            square > 0
                ? (float) (floats.getFloat(at + 4 * i) / Math.sqrt(square))
                : i == width - 1 ? 1 : 0);
      }
    }
    return floats;
  }

  static ByteBuffer tangents(ByteBuffer given) {
    ByteBuffer floats = unit(given, 3, 0, 4);
    for (int at = 12; at < floats.limit(); at += 16) {
      floats.putFloat(at, floats.getFloat(at) < 0 ? -1 : 1);
    }
    return floats;
  }

  /** A vertex may name a joint once, and its weights must come to one as floats add up. */
  static ByteBuffer weights(ByteBuffer joints, ByteBuffer given) {
    ByteBuffer weights = finite(given);
    float[] own = new float[4];
    for (int vertex = 0; vertex < weights.limit() / 16; vertex++) {
      float sum = 0;
      for (int i = 0; i < 4; i++) {
        int first = 0;
        while (joints.getChar(8 * vertex + 2 * first) != joints.getChar(8 * vertex + 2 * i)) {
          first++;
        }
        float weight = Math.max(0, weights.getFloat(16 * vertex + 4 * i));
        own[i] = 0;
        own[first] += weight;
        sum += weight;
      }
      for (int i = 0; i < 4; i++) {
        weights.putFloat(16 * vertex + 4 * i, sum > 0 ? own[i] / sum : i == 0 ? 1 : 0);
      }
    }
    return weights;
  }
}
