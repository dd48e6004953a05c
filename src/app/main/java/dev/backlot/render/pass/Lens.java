package dev.backlot.render.pass;

import dev.backlot.render.gl.Program;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.scene.Camera;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/**
 * A camera's matrices. Shaders work in a space where the models at rest fill the unit sphere, so
 * floats serve equally for a screw and for a town at map coordinates.
 */
final class Lens {
  final Camera camera;
  final double radius;

  /** From the stage to the shaders' space. */
  private final Matrix4d normalize;

  private final Matrix4d viewProjection;
  private final Vector3d eye;
  private final Vector3d back;

  Lens(Camera camera, Arrangement arrangement, double aspect) {
    this.camera = camera;
    radius = arrangement.rest.radius();
    normalize = new Matrix4d().scaling(1 / radius).translate(arrangement.rest.centre().negate());
    eye = camera.eye().sub(arrangement.rest.centre()).div(radius);
    back = camera.axes().getColumn(2, new Vector3d());

    double depth = depth(arrangement.visible.centre());
    double reach = 1.05 * arrangement.visible.radius() / radius;
    double distance = camera.distance() / radius;
    // The top and bottom change places, because frames are drawn upside down.
    viewProjection = new Matrix4d().scaling(1, -1, 1);
    if (camera.orthographic()) {
      double half = Camera.SPREAD * distance;
      viewProjection.ortho(
          -half * aspect, half * aspect, -half, half, depth - reach, depth + reach);
    } else {
      double near = Math.max(depth - reach, Math.min(distance, depth + reach) / 100);
      near = near > 0 ? near : distance;
      double far = Math.max(depth + reach, 1.01 * near);
      viewProjection.perspective(2 * Math.atan(Camera.SPREAD), aspect, near, far);
    }
    viewProjection
        .mul(new Matrix4d(camera.axes().transpose(new Matrix3d())))
        .translate(-eye.x, -eye.y, -eye.z);
  }

  /** Returns how far a point of the stage is in front of the eye, in the shaders' units. */
  double depth(Vector3d point) {
    return camera.eye().sub(point).dot(back) / radius;
  }

  /** Returns a matrix into the stage, continued into the shaders' space. */
  Matrix4d normalized(Matrix4dc toStage) {
    return normalize.mul(toStage, new Matrix4d());
  }

  void bind(Program program) {
    program.set("uViewProjection", viewProjection);
    // As a direction when w is 0: parallel rays come from an eye at infinity.
    Vector3d from = camera.orthographic() ? back : eye;
    program.set("uEye", from.x, from.y, from.z, camera.orthographic() ? 0 : 1);
  }
}
