package dev.backlot.importer.scene;

import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.format.Skin;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Measures a scene as it is drawn at rest: placed, skinned, and with its morphs' own weights. */
final class SceneMeasures {
  private final SceneBuilder scene;
  private final List<Matrix4d> worlds = new ArrayList<>();
  private final Map<Geometry, Double> localAreas = new HashMap<>();
  private final BoundsBuilder box = new BoundsBuilder();
  private double area;

  SceneMeasures(SceneBuilder scene) {
    this.scene = scene;
    for (Node node : scene.nodes) {
      Matrix4d local = matrix(node.transform());
      worlds.add(node.parent() < 0 ? local : local.mulLocalAffine(worlds.get(node.parent())));
    }
  }

  /** Adds one drawn instance of a primitive. */
  void add(int node, Geometry geometry, Primitive packed) {
    Node place = scene.nodes.get(node);
    float[] positions = morphed(geometry, scene.shapes.get(place.mesh()));
    Matrix4d world = worlds.get(node);
    if (place.skin() >= 0 && geometry.has(Attribute.JOINTS)) {
      world = new Matrix4d().translation(world.getTranslation(new Vector3d()));
      positions = skinned(positions, geometry, scene.skins.get(place.skin()), world);
    }
    boolean asStored = positions == geometry.positions();
    if (asStored && keepsAxes(world)) {
      box.add(transform(world, packed.bounds().min()));
      box.add(transform(world, packed.bounds().max()));
    } else {
      Vector3d point = new Vector3d();
      for (int i = 0; i < positions.length; i += 3) {
        world.transformPosition(positions[i], positions[i + 1], positions[i + 2], point);
        box.add(point.x, point.y, point.z);
      }
    }
    if (geometry.topology == Topology.TRIANGLES) {
      double scale = squaredScale(world);
      area +=
          asStored && scale >= 0
              ? scale * localAreas.computeIfAbsent(geometry, g -> area(g.positions(), g.indices))
              : area(deformed(positions, world), geometry.indices);
    }
  }

  double area() {
    return area;
  }

  /** Returns the box around what was added, or around the nodes of a bare skeleton. */
  Bounds bounds() {
    if (box.isEmpty()) {
      for (Matrix4d world : worlds) {
        box.add(world.m30(), world.m31(), world.m32());
      }
    }
    return box.bounds();
  }

  private static float[] morphed(Geometry geometry, Shape shape) {
    float[] positions = geometry.positions();
    for (int target = 0; target < geometry.morphs.size(); target++) {
      float weight = (float) shape.morphs().get(target).weight();
      float[] offsets = geometry.morphs.get(target).get(Attribute.POSITION);
      if (weight != 0 && offsets != null) {
        positions = positions.clone();
        for (int i = 0; i < positions.length; i++) {
          positions[i] += weight * offsets[i];
        }
      }
    }
    return positions;
  }

  /** Returns where the joints put each vertex, measured from a place that is near them. */
  private float[] skinned(float[] positions, Geometry geometry, Skin skin, Matrix4d from) {
    Matrix4d[] palette = new Matrix4d[skin.joints().size()];
    float[] columns = new float[16];
    for (int joint = 0; joint < palette.length; joint++) {
      skin.inverseBinds().asFloatBuffer().get(16 * joint, columns);
      palette[joint] =
          from.invertAffine(new Matrix4d())
              .mul(worlds.get(skin.joints().get(joint)))
              .mul(new Matrix4d().set(columns));
    }
    float[] joints = geometry.get(Attribute.JOINTS);
    float[] weights = geometry.get(Attribute.WEIGHTS);
    float[] moved = new float[positions.length];
    Vector3d point = new Vector3d();
    for (int i = 0; i < joints.length; i++) {
      int at = i / 4 * 3;
      palette[(int) joints[i]].transformPosition(
          positions[at], positions[at + 1], positions[at + 2], point);
      moved[at] += (float) (weights[i] * point.x);
      moved[at + 1] += (float) (weights[i] * point.y);
      moved[at + 2] += (float) (weights[i] * point.z);
    }
    return moved;
  }

  private static float[] deformed(float[] positions, Matrix4d world) {
    float[] moved = new float[positions.length];
    Vector3d point = new Vector3d();
    for (int i = 0; i < positions.length; i += 3) {
      world.transformDirection(positions[i], positions[i + 1], positions[i + 2], point);
      moved[i] = (float) point.x;
      moved[i + 1] = (float) point.y;
      moved[i + 2] = (float) point.z;
    }
    return moved;
  }

  private static double area(float[] positions, int[] indices) {
    double sum = 0;
    for (int i = 0; i < indices.length; i += 3) {
      sum += area(positions, 3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]);
    }
    return sum;
  }

  private static double area(float[] p, int a, int b, int c) {
    double ux = (double) p[b] - p[a];
    double uy = (double) p[b + 1] - p[a + 1];
    double uz = (double) p[b + 2] - p[a + 2];
    double vx = (double) p[c] - p[a];
    double vy = (double) p[c + 1] - p[a + 1];
    double vz = (double) p[c + 2] - p[a + 2];
    double x = uy * vz - uz * vy;
    double y = uz * vx - ux * vz;
    double z = ux * vy - uy * vx;
    return Math.sqrt(x * x + y * y + z * z) / 2;
  }

  private static boolean keepsAxes(Matrix4d m) {
    return m.m01() == 0
        && m.m02() == 0
        && m.m10() == 0
        && m.m12() == 0
        && m.m20() == 0
        && m.m21() == 0;
  }

  /** Returns by how much a matrix multiplies every area, or -1 if it stretches or shears. */
  private static double squaredScale(Matrix4d m) {
    Vector3d x = new Vector3d(m.m00(), m.m01(), m.m02());
    Vector3d y = new Vector3d(m.m10(), m.m11(), m.m12());
    Vector3d z = new Vector3d(m.m20(), m.m21(), m.m22());
    double scale = x.dot(x);
    double unevenness =
        Math.abs(y.dot(y) - scale)
            + Math.abs(z.dot(z) - scale)
            + Math.abs(x.dot(y))
            + Math.abs(y.dot(z))
            + Math.abs(z.dot(x));
    return unevenness <= 1e-5 * scale ? scale : -1;
  }

  private static Vec3 transform(Matrix4d matrix, Vec3 point) {
    Vector3d moved = matrix.transformPosition(point.x(), point.y(), point.z(), new Vector3d());
    return new Vec3(moved.x, moved.y, moved.z);
  }

  private static Matrix4d matrix(Transform transform) {
    if (transform instanceof Transform.Trs trs) {
      Vec3 t = trs.translation();
      Vec3 s = trs.scale();
      var r = trs.rotation();
      return new Matrix4d()
          .translationRotateScale(
              t.x(), t.y(), t.z(), r.x(), r.y(), r.z(), r.w(), s.x(), s.y(), s.z());
    }
    Transform.Matrix m = (Transform.Matrix) transform;
    Matrix4d matrix = new Matrix4d();
    List<Vec3> columns = List.of(m.x(), m.y(), m.z(), m.translation());
    for (int i = 0; i < 4; i++) {
      Vec3 column = columns.get(i);
      matrix.set(i, 0, column.x()).set(i, 1, column.y()).set(i, 2, column.z());
    }
    return matrix.determineProperties();
  }
}
