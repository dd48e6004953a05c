package dev.backlot.render.scene;

import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Affine;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/**
 * An eye that orbits a target, with Y up.
 *
 * @param yaw in radians: 0 looks from +Z, and a quarter turn from +X
 * @param pitch in radians above the horizon
 * @param distance 0 asks the renderer to choose the target and the distance that frame the stage
 * @param viewpoint the first model's camera to look through, in place of all that; or -1
 */
public record Camera(
    Vec3 target, double yaw, double pitch, double distance, boolean orthographic, int viewpoint) {
  /** Frames the stage from the front, right and above. */
  public static final Camera THREE_QUARTER =
      new Camera(Vec3.ZERO, Math.toRadians(35), Math.toRadians(25), 0, false);

  /** The tangent of half the vertical field of view. */
  public static final double SPREAD = Math.tan(Math.toRadians(15));

  public Camera(Vec3 target, double yaw, double pitch, double distance, boolean orthographic) {
    this(target, yaw, pitch, distance, orthographic, -1);
  }

  /** Returns how a model is first seen: a flat, unlit one from the front, as a picture. */
  public static Camera firstOn(Model model) {
    Vec3 size = model.facts().bounds().size();
    boolean picture =
        size.z() < 0.02 * size.largest()
            && model.facts().up() == ModelFacts.Up.Y
            && model.materials().stream()
                .allMatch(material -> material.shading() == Material.Shading.UNLIT);
    return picture ? THREE_QUARTER.facing(0, 0) : THREE_QUARTER;
  }

  /** Returns this camera on one model as it is on another, which may be in another unit. */
  public Camera moved(Model from, Model to) {
    double scale = from.facts().unitInMetres() / to.facts().unitInMetres();
    return at(target.times(scale), distance * scale);
  }

  /** Like {@link #moved}, but a model of quite another size or pivot fills the same place. */
  public Camera refitted(Model from, Model to) {
    double length = to.facts().bounds().size().length();
    double scale = length / from.facts().bounds().size().length();
    Camera plain = moved(from, to);
    Camera fitted = at(middleOf(to).plus(target.minus(middleOf(from)), scale), distance * scale);
    double apart =
        fitted.target.minus(plain.target).length() / length
            + Math.abs(fitted.distance / plain.distance - 1);
    return apart > 0.1 && Double.isFinite(apart) ? fitted : plain;
  }

  private static Vec3 middleOf(Model model) {
    return Affine.of(model.facts().up()).point(model.facts().bounds().middle());
  }

  public Camera through(int newViewpoint) {
    return new Camera(target, yaw, pitch, distance, orthographic, newViewpoint);
  }

  /** Returns whether the target and the distance are set. */
  public boolean placed() {
    return distance > 0;
  }

  /** Returns a camera that frames the stage from this direction. */
  public Camera framing() {
    return at(Vec3.ZERO, 0);
  }

  public Camera at(Vec3 newTarget, double newDistance) {
    return new Camera(newTarget, yaw, pitch, newDistance, orthographic, viewpoint);
  }

  /** Returns this camera turned about its target, no further than straight up or down. */
  public Camera facing(double newYaw, double newPitch) {
    double limited = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, newPitch));
    return new Camera(target, newYaw, limited, distance, orthographic);
  }

  public Camera withOrthographic(boolean parallel) {
    return new Camera(target, yaw, pitch, distance, parallel);
  }

  /** Returns this camera moved right and up by fractions of the picture's height. */
  public Camera panned(double right, double up) {
    Vector3d step = axes().transform(new Vector3d(right, up, 0)).mul(2 * SPREAD * distance);
    return at(Vectors.plain(step.add(Vectors.of(target))), distance);
  }

  /** Returns this camera with a new target, at the same depth as that point has now. */
  public Camera pivotedOn(Vec3 point) {
    double depth = eye().sub(Vectors.of(point)).dot(axes().getColumn(2, new Vector3d()));
    return at(point, orthographic || depth <= 0 ? distance : depth);
  }

  /** Returns a direction of the stage as the eye sees it: x right, y up, z towards the eye. */
  public Vec3 seen(Vec3 direction) {
    return Vectors.plain(axes().transformTranspose(Vectors.of(direction)));
  }

  /** Returns right, up and back as columns. */
  public Matrix3d axes() {
    return new Matrix3d().rotateY(yaw).rotateX(-pitch);
  }

  public Vector3d eye() {
    return axes().transform(new Vector3d(0, 0, distance)).add(Vectors.of(target));
  }
}
