package dev.backlot.render.pose;

import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Primitive;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A primitive's vertices after morphing and skinning. This is done on the CPU, so that drawing,
 * framing and picking all see the same shape, with any number of joints and targets.
 */
public final class PosedVertices {
  public static final List<Attribute> ATTRIBUTES =
      List.of(Attribute.POSITION, Attribute.NORMAL, Attribute.TANGENT);

  /** The floats of one joint's matrix: four columns of three. */
  static final int MATRIX = 12;

  private final float[] positions;
  private final float[] normals;
  private final float[] tangents;

  PosedVertices(Primitive primitive, double[] weights, float @Nullable [] joints) {
    positions = morphed(primitive, Attribute.POSITION, weights);
    normals = morphed(primitive, Attribute.NORMAL, weights);
    tangents = copy(primitive.attributes().get(Attribute.TANGENT));
    ByteBuffer indices = primitive.attributes().get(Attribute.JOINTS);
    ByteBuffer shares = primitive.attributes().get(Attribute.WEIGHTS);
    if (joints != null && indices != null && shares != null) {
      float[] blended = new float[MATRIX];
      for (int vertex = 0; vertex < positions.length / 3; vertex++) {
        blend(joints, indices, shares, vertex, blended);
        transform(blended, positions, 3 * vertex, 1);
        transform(blended, tangents, 4 * vertex, 0);
        transformNormal(blended, 3 * vertex);
      }
    }
  }

  /** Returns one of {@link #ATTRIBUTES}; empty if the primitive lacks it. */
  public float[] values(Attribute attribute) {
    return switch (attribute) {
      case POSITION -> positions;
      case NORMAL -> normals;
      default -> tangents;
    };
  }

  Bounds bounds() {
    BoundingBox box = new BoundingBox();
    Vector3d point = new Vector3d();
    for (int i = 0; i < positions.length; i += 3) {
      box.add(point.set(positions[i], positions[i + 1], positions[i + 2]));
    }
    return box.bounds();
  }

  static FloatBuffer floats(ByteBuffer data) {
    return data.duplicate().position(0).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
  }

  private static float[] copy(@Nullable ByteBuffer data) {
    float[] values = new float[data == null ? 0 : data.limit() / Float.BYTES];
    if (data != null) {
      floats(data).get(values);
    }
    return values;
  }

  private static float[] morphed(Primitive primitive, Attribute attribute, double[] weights) {
    float[] values = copy(primitive.attributes().get(attribute));
    List<Map<Attribute, ByteBuffer>> morphs = primitive.morphs();
    for (int target = 0; target < Math.min(weights.length, morphs.size()); target++) {
      ByteBuffer offsets = morphs.get(target).get(attribute);
      float weight = (float) weights[target];
      if (offsets != null && weight != 0) {
        for (int i = 0; i < values.length; i++) {
          values[i] += weight * offsets.getFloat(i * Float.BYTES);
        }
      }
    }
    return values;
  }

  private static void blend(
      float[] joints, ByteBuffer indices, ByteBuffer shares, int vertex, float[] blended) {
    Arrays.fill(blended, 0);
    for (int i = 4 * vertex; i < 4 * vertex + 4; i++) {
      float share = shares.getFloat(i * Float.BYTES);
      int joint = MATRIX * indices.getChar(i * Short.BYTES);
      if (share != 0 && joint < joints.length) {
        for (int k = 0; k < MATRIX; k++) {
          blended[k] += share * joints[joint + k];
        }
      }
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
