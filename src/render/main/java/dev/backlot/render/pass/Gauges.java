package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_CLAMP;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL33C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL33C.glDepthMask;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glEnable;

import dev.backlot.format.pose.PartId;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.Program;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Vectors;
import dev.backlot.render.scene.ViewSettings;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Draws what a reviewer measures with, all of stretched balls: a figure, pivots and a ruler. */
record Gauges(Gpu gpu, Lens lens, Arrangement arrangement) {
  private static final Vector3d FIGURE_COLOUR = new Vector3d(0.3, 0.38, 0.5);

  /** For each limb, in metres: its middle's x and y, and its three radii. It is mirrored in x. */
  private static final double[][] LIMBS = {
    {0, 1.68, 0.085, 0.12, 0.1}, {0, 1.54, 0.045, 0.08, 0.045}, {0, 1.3, 0.18, 0.22, 0.11},
    {0, 1.02, 0.16, 0.2, 0.11}, {0.215, 1.28, 0.05, 0.2, 0.05}, {0.24, 0.97, 0.04, 0.21, 0.04},
    {0.09, 0.72, 0.08, 0.3, 0.08}, {0.1, 0.28, 0.055, 0.28, 0.055}, {0.1, 0.035, 0.05, 0.035, 0.13}
  };

  /** As ball.vert has them. */
  private static final int BALL_VERTICES = 6 * 16 * 16;

  void paint(ViewSettings settings) {
    glDisable(GL_CULL_FACE);
    glDepthMask(true);
    for (int i = 0; !arrangement.figure.isEmpty() && i < 2 * LIMBS.length; i++) {
      double[] limb = LIMBS[i / 2];
      Vector3d feet = arrangement.figure.centre().setComponent(1, arrangement.figure.min.y);
      ball(
          new Matrix4d()
              .translation(feet)
              .scale(1 / arrangement.metres())
              .translate(i % 2 == 0 ? limb[0] : -limb[0], limb[1], 0)
              .scale(limb[2], limb[3], limb[4]),
          FIGURE_COLOUR);
    }
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP);
    double view = lens.eye.orbit().distance() * Camera.SPREAD;
    for (Arrangement.StagedModel place :
        settings.shows(ViewSettings.Overlay.PIVOT)
            ? arrangement.places
            : List.<Arrangement.StagedModel>of()) {
      axes(place.toStage(-1), view);
      PartId selected = place.shownModel().visibility().selected();
      if (selected != null) {
        axes(place.toStage(selected.node()), 0.7 * view);
      }
    }
    List<Vector3d> points = settings.gauges().points().stream().map(Vectors::of).toList();
    if (points.size() == 2) {
      rod(points.get(0), points.get(1), 0.005 * view, Guides.SELECTION_COLOUR);
    }
    points.forEach(
        point ->
            ball(
                new Matrix4d().translation(point).scale(0.018 * view), new Vector3d(1, 0.85, 0.1)));
    glDisable(GL_DEPTH_CLAMP);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(false);
  }

  private void axes(Matrix4d toStage, double view) {
    Vector3d origin = toStage.getTranslation(new Vector3d());
    for (int axis = 0; axis < 3; axis++) {
      rod(
          origin,
          toStage.getColumn(axis, new Vector3d()).normalize(0.22 * view).add(origin),
          0.008 * view,
          Guides.AXIS_COLOURS[axis]);
    }
    ball(new Matrix4d().translation(origin).scale(0.02 * view), new Vector3d(1));
  }

  private void rod(Vector3d from, Vector3d to, double radius, Vector3d colour) {
    Vector3d along = to.sub(from, new Vector3d());
    Vector3d side = new Vector3d().setComponent(along.absolute(new Vector3d()).minComponent(), 1);
    ball(
        new Matrix4d()
            .translation(new Vector3d(from).fma(0.5, along))
            .rotateTowards(along, side)
            .scale(radius, radius, along.length() / 2),
        colour);
  }

  private void ball(Matrix4d toStage, Vector3d colour) {
    Program program = gpu.use("ball", "ball", List.of());
    lens.bind(program);
    program.set("uModel", lens.normalized(toStage));
    program.set("uColour", colour);
    gpu.drawMade(GL_TRIANGLES, BALL_VERTICES);
  }
}
