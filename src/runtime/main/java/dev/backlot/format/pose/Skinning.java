package dev.backlot.format.pose;

import dev.backlot.format.Skin;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A skin's joints in one pose. A matrix is twelve floats: four columns of three. */
final class Skinning {
  static final int MATRIX = 12;

  /** The first joint's place. The matrices lead to a space around it, where floats suffice. */
  final Vec3 origin;

  final boolean mirrored;
  private final Affine[] joints;
  private final float[] matrices;
  private double @Nullable [][] dualQuaternions;

  Skinning(Skin skin, PosedModel posed) {
    int count = skin.joints().size();
    origin = count == 0 ? Vec3.ZERO : posed.world(skin.joints().get(0)).origin();
    FloatBuffer binds = skin.inverseBinds().asFloatBuffer();
    joints = new Affine[count];
    matrices = new float[MATRIX * count];
    int mirrors = 0;
    for (int joint = 0; joint < count; joint++) {
      Affine whole = posed.world(skin.joints().get(joint)).times(Affine.of(binds, joint));
      joints[joint] = whole.withOrigin(whole.origin().minus(origin));
      mirrors += whole.determinant() < 0 ? 1 : 0;
      for (int i = 0; i < MATRIX; i++) {
        matrices[MATRIX * joint + i] = element(joints[joint], i);
      }
    }
    mirrored = 2 * mirrors > count;
  }

  private static float element(Affine matrix, int index) {
    return (float)
        (index < 3 ? matrix.x() : index < 6 ? matrix.y() : index < 9 ? matrix.z() : matrix.origin())
            .get(index % 3);
  }

  /**
   * Works out one vertex's matrix.
   *
   * @param dual the share of it that comes from dual quaternions
   */
  void blend(ByteBuffer indices, float[] weights, int vertex, float dual, float[] into) {
    Arrays.fill(into, 0);
    for (int i = 4 * vertex; i < 4 * vertex + 4; i++) {
      int joint = MATRIX * indices.getChar(i * Short.BYTES);
      for (int k = 0; weights[i] != 0 && joint < matrices.length && k < MATRIX; k++) {
        into[k] += weights[i] * matrices[joint + k];
      }
    }
    if (dual > 0) {
      Affine rigid = blendRigidly(indices, weights, vertex);
      for (int k = 0; k < MATRIX; k++) {
        into[k] += dual * (element(rigid, k) - into[k]);
      }
    }
  }

  /**
   * Blends rotation and translation as dual quaternions, which keeps a twisted limb's volume, and
   * scale by itself.
   */
  private Affine blendRigidly(ByteBuffer indices, float[] weights, int vertex) {
    if (dualQuaternions == null) {
      dualQuaternions = Stream.of(joints).map(Skinning::dualQuaternion).toArray(double[][]::new);
    }
    double[] sum = new double[11];
    for (int i = 4 * vertex; i < 4 * vertex + 4; i++) {
      int joint = indices.getChar(i * Short.BYTES);
      if (joint < joints.length) {
        double[] own = dualQuaternions[joint];
        double shortWay =
            sum[0] * own[0] + sum[1] * own[1] + sum[2] * own[2] + sum[3] * own[3] < 0 ? -1 : 1;
        for (int k = 0; k < sum.length; k++) {
          sum[k] += weights[i] * own[k] * (k < 8 ? shortWay : 1);
        }
      }
    }
    Vec3 axis = new Vec3(sum[0], sum[1], sum[2]);
    Vec3 dual = new Vec3(sum[4], sum[5], sum[6]);
    double square = axis.dot(axis) + sum[3] * sum[3];
    Vec3 translation =
        dual.times(sum[3])
            .plus(axis, -sum[7])
            .plus(axis.cross(dual), 1)
            .times(square > 0 ? 2 / square : 0);
    return Affine.of(
        new Transform.Trs(translation, new Vec4(axis, sum[3]), new Vec3(sum[8], sum[9], sum[10])));
  }

  /** Returns the real part, the dual part, and the scale. */
  private static double[] dualQuaternion(Affine joint) {
    Transform.Trs parts = joint.split();
    Vec4 q = parts.rotation();
    Vec3 t = parts.translation().times(0.5);
    Vec3 dual = t.times(q.w()).plus(t.cross(q.xyz()), 1);
    Vec3 scale = parts.scale();
    return new double[] {
      q.x(),
      q.y(),
      q.z(),
      q.w(),
      dual.x(),
      dual.y(),
      dual.z(),
      -t.dot(q.xyz()),
      scale.x(),
      scale.y(),
      scale.z()
    };
  }
}
