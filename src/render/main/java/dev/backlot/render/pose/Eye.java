package dev.backlot.render.pose;

import dev.backlot.format.Viewpoint;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Vectors;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Where a stage is seen from: the orbiting camera, or one of a file's.
 *
 * @param axes right, up and back
 * @param half half of the view's height: at a depth of 1, unless it is orthographic
 * @param near the least depth that is drawn
 * @param orbit the orbiting camera that is most like it
 */
public record Eye(
    Vector3d position,
    Matrix3d axes,
    boolean orthographic,
    double half,
    double near,
    double far,
    Camera orbit) {
  /** Takes a camera that is placed, and the picture's width over its height. */
  public static Eye of(Camera camera, Arrangement arrangement, double aspect) {
    if (camera.viewpoint() >= 0 && !arrangement.places.isEmpty()) {
      Arrangement.StagedModel place = arrangement.places.get(0);
      List<Viewpoint> viewpoints = place.shownModel().model().viewpoints();
      if (camera.viewpoint() < viewpoints.size()) {
        return through(viewpoints.get(camera.viewpoint()), camera.viewpoint(), arrangement, aspect);
      }
    }
    return new Eye(
        camera.eye(),
        camera.axes(),
        camera.orthographic(),
        Camera.SPREAD * (camera.orthographic() ? camera.distance() : 1),
        Double.NEGATIVE_INFINITY,
        Double.POSITIVE_INFINITY,
        camera);
  }

  private static Eye through(
      Viewpoint viewpoint, int index, Arrangement arrangement, double aspect) {
    Arrangement.StagedModel place = arrangement.places.get(0);
    Matrix4d toStage = place.toStage(viewpoint.node());
    double unit = place.matrix().getScale(new Vector3d()).x;
    Vector3d position = toStage.getTranslation(new Vector3d());
    Vector3d back = toStage.getColumn(2, new Vector3d()).normalize();
    Vector3d right = toStage.getColumn(1, new Vector3d()).cross(back).normalize();
    Matrix3d axes = new Matrix3d(right, back.cross(right, new Vector3d()), back);
    if (!right.isFinite()) {
      axes.identity().getColumn(2, back);
    }
    // A picture that is narrower than the camera's shows more above and below, and crops nothing.
    double half =
        Math.max(1, viewpoint.aspect() / aspect)
            * (viewpoint.orthographic()
                ? unit * viewpoint.height()
                : Math.tan(viewpoint.height() / 2));
    double depth =
        Math.max(
            position.sub(arrangement.rest.centre(), new Vector3d()).dot(back),
            0.1 * arrangement.rest.radius());
    Camera orbit =
        new Camera(
            Vectors.plain(new Vector3d(position).fma(-depth, back)),
            Math.atan2(back.x, back.z),
            org.joml.Math.safeAsin(back.y),
            half * (viewpoint.orthographic() ? 1 : depth) / Camera.SPREAD,
            viewpoint.orthographic(),
            index);
    return new Eye(
        position,
        axes,
        viewpoint.orthographic(),
        half,
        unit * viewpoint.near(),
        viewpoint.far() > 0 ? unit * viewpoint.far() : Double.POSITIVE_INFINITY,
        orbit);
  }

  public Vector3d back() {
    return axes.getColumn(2, new Vector3d());
  }

  /** Returns how far a point of the stage is in front. */
  public double depth(Vector3dc point) {
    return position.sub(point, new Vector3d()).dot(back());
  }
}
