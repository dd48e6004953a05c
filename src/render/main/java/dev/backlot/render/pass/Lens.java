package dev.backlot.render.pass;

import dev.backlot.render.gl.Program;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.Eye;
import dev.backlot.render.scene.Camera;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/**
 * A view's matrices. Shaders work in a space where the models at rest fill the unit sphere, so
 * floats serve equally for a screw and for a town at map coordinates.
 */
final class Lens {
  final Eye eye;

  /** From the stage to the shaders' space. */
  private final Matrix4d normalize;

  private final Matrix4d viewProjection;
  private final Vector3d from;

  private Lens(Eye eye, Arrangement arrangement, double aspect, double near, double far) {
    this.eye = eye;
    double radius = arrangement.rest.radius();
    normalize = new Matrix4d().scaling(1 / radius).translate(arrangement.rest.centre().negate());
    from = eye.position().sub(arrangement.rest.centre(), new Vector3d()).div(radius);
    // The top and bottom change places, because frames are drawn upside down.
    viewProjection = new Matrix4d().scaling(1, -1, 1);
    if (eye.orthographic()) {
      double height = 2 * eye.half() / radius;
      viewProjection.orthoSymmetric(height * aspect, height, near / radius, far / radius);
    } else {
      viewProjection.perspective(2 * Math.atan(eye.half()), aspect, near / radius, far / radius);
    }
    viewProjection
        .mul(new Matrix4d(eye.axes().transpose(new Matrix3d())))
        .translate(-from.x, -from.y, -from.z);
  }

  /** Returns a view whose range of depth is no more than what is drawn needs. */
  static Lens fitted(Eye eye, Arrangement arrangement, double aspect) {
    double depth = eye.depth(arrangement.visible.centre());
    double reach = 1.05 * arrangement.visible.radius();
    double distance = eye.orbit().distance();
    double near = Math.max(depth - reach, eye.near());
    if (!eye.orthographic()) {
      near = Math.max(near, Math.min(distance, depth + reach) / (eye.near() > 0 ? 2000 : 100));
      near = near > 0 ? near : distance;
    }
    double far = Math.min(depth + reach, eye.far());
    return new Lens(eye, arrangement, aspect, near, Math.max(far, near + reach / 100));
  }

  /** Returns a view in parallel, such as a shadow is cast by, from a point to a depth. */
  static Lens parallel(
      Arrangement arrangement,
      Vector3d position,
      Matrix3d axes,
      double half,
      double aspect,
      double depth) {
    return new Lens(
        new Eye(position, axes, true, half, 0, depth, Camera.THREE_QUARTER),
        arrangement,
        aspect,
        0,
        depth);
  }

  Matrix4dc viewProjection() {
    return viewProjection;
  }

  /** Returns a matrix into the stage, continued into the shaders' space. */
  Matrix4d normalized(Matrix4dc toStage) {
    return normalize.mul(toStage, new Matrix4d());
  }

  void bind(Program program) {
    program.set("uViewProjection", viewProjection);
    // As a direction when w is 0: parallel rays come from an eye at infinity.
    Vector3d place = eye.orthographic() ? eye.back() : from;
    program.set("uEye", place.x, place.y, place.z, eye.orthographic() ? 0 : 1);
  }
}
