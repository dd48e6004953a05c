package dev.backlot.format.pose;

import dev.backlot.format.Attribute;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Primitive;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A primitive's vertices after morphing and skinning. This is done on the CPU, so that drawing,
 * framing and picking all see the same shape, with any number of joints and targets.
 */
public final class PosedVertices {
  public static final List<Attribute> ATTRIBUTES =
      List.of(Attribute.POSITION, Attribute.NORMAL, Attribute.TANGENT);

  private final float[] positions;
  private final float[] normals;
  private final float[] tangents;

  PosedVertices(Primitive primitive, double[] morphWeights, @Nullable Skinning skin) {
    positions = primitive.floats(Attribute.POSITION);
    normals = primitive.floats(Attribute.NORMAL);
    tangents = primitive.floats(Attribute.TANGENT);
    for (int target = 0;
        target < Math.min(morphWeights.length, primitive.morphs().size());
        target++) {
      MorphOffsets morph = primitive.morphs().get(target);
      if (morphWeights[target] != 0) {
        add(morph, morph.positions(), (float) morphWeights[target], positions);
        add(morph, morph.normals(), (float) morphWeights[target], normals);
      }
    }
    if (skin != null) {
      ByteBuffer joints = primitive.stream(Attribute.JOINTS);
      float[] weights = primitive.floats(Attribute.WEIGHTS);
      float[] duals = primitive.floats(Attribute.DUAL_QUATERNION);
      float[] blended = new float[Skinning.MATRIX];
      for (int vertex = 0; vertex < positions.length / 3; vertex++) {
        skin.blend(joints, weights, vertex, duals.length == 0 ? 0 : duals[vertex], blended);
        transform(blended, positions, 3 * vertex, 1);
        transform(blended, tangents, 4 * vertex, 0);
        transformNormal(blended, 3 * vertex);
      }
    }
  }

  /** Returns one of {@link #ATTRIBUTES}; empty if the primitive lacks it. */
  public float[] values(Attribute attribute) {
    return attribute.equals(Attribute.POSITION)
        ? positions
        : attribute.equals(Attribute.NORMAL) ? normals : tangents;
  }

  private static void add(MorphOffsets morph, ByteBuffer offsets, float weight, float[] values) {
    for (int i = 0; values.length > 0 && i < offsets.limit() / Float.BYTES; i++) {
      values[3 * morph.vertex(i / 3) + i % 3] += weight * offsets.getFloat(i * Float.BYTES);
    }
  }

  private static void transform(float[] m, float[] values, int at, float w) {
    if (values.length > 0) {
      float x = values[at];
      float y = values[at + 1];
      float z = values[at + 2];
      for (int k = 0; k < 3; k++) {
        values[at + k] = m[k] * x + m[3 + k] * y + m[6 + k] * z + m[9 + k] * w;
      }
    }
  }

  /** Uses the inverse transpose, which keeps normals right under a joint that scales unevenly. */
  private void transformNormal(float[] m, int at) {
    if (normals.length == 0) {
      return;
    }
    float x = normals[at];
    float y = normals[at + 1];
    float z = normals[at + 2];
    double determinant = 0;
    for (int k = 0; k < 3; k++) {
      int a = (k + 1) % 3;
      int b = (k + 2) % 3;
      float first = m[3 + a] * m[6 + b] - m[3 + b] * m[6 + a];
      determinant += m[k] * (double) first;
      normals[at + k] =
          x * first
              + y * (m[6 + a] * m[b] - m[6 + b] * m[a])
              + z * (m[a] * m[3 + b] - m[b] * m[3 + a]);
    }
    for (int k = 0; k < 3 && determinant < 0; k++) {
      normals[at + k] = -normals[at + k];
    }
  }
}
