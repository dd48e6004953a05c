package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_CLAMP;
import static org.lwjgl.opengl.GL33C.GL_LINES;
import static org.lwjgl.opengl.GL33C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glDepthMask;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glDrawArrays;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;

import dev.backlot.format.Bounds;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.Program;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.BoundingBox;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Vectors;
import dev.backlot.render.scene.ViewSettings;
import java.util.BitSet;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Draws what helps to judge a model: the grid, its box and its skeleton. */
final class Guides {
  static final Vector3d[] AXIS_COLOURS = {
    new Vector3d(0.85, 0.06, 0.09), new Vector3d(0.22, 0.55, 0.02), new Vector3d(0.03, 0.25, 0.9)
  };

  private static final Vector3d BOUNDS_COLOUR = new Vector3d(0.25, 0.3, 0.38);
  static final Vector3d SELECTION_COLOUR = new Vector3d(1, 0.4, 0.04);

  private final Gpu gpu;
  private final int noVertices = glGenVertexArrays();

  Guides(Gpu gpu) {
    this.gpu = gpu;
  }

  /** Returns the power of ten that gives some four to forty squares across the picture. */
  static double gridStep(Camera camera) {
    return Math.pow(10, Math.floor(Math.log10(camera.distance() * Camera.SPREAD / 2)));
  }

  void paintGrid(Arrangement arrangement, Lens lens, Backdrop backdrop, Painter.Pass pass) {
    Camera camera = lens.eye.orbit();
    Vector3d target = Vectors.of(camera.target());
    BoundingBox rest = arrangement.rest;
    // The ground is at the origin, unless the model is so far above or below that it would be lost.
    boolean far = !rest.isEmpty() && Math.abs(rest.centre().y) > 3 * rest.radius();
    double ground = far ? rest.min.y : 0;
    // From the side and in parallel the ground is a line, so a wall behind the model stands for it.
    Vector3d back = camera.axes().getColumn(2, new Vector3d());
    boolean wall = camera.orthographic() && back.absolute(new Vector3d()).y < 1e-6;
    int normal = wall ? back.absolute(new Vector3d()).maxComponent() : 1;
    int across = normal == 0 ? 2 : 0;
    int along = normal == 1 ? 2 : 1;
    Vector3d centre = new Vector3d(target);
    centre.setComponent(
        normal,
        wall
            ? rest.centre().get(normal) - Math.signum(back.get(normal)) * 2 * rest.radius()
            : ground - 1e-3 * Math.min(rest.radius(), camera.distance()));

    double step = gridStep(camera);
    double reach = camera.distance() * (camera.orthographic() ? 1.2 : 0.8);
    Matrix3d plane = new Matrix3d().zero();
    plane.set(0, across, reach).set(1, along, reach);
    Program program = gpu.use("grid", "grid", List.of());
    lens.bind(program);
    program.set("uModel", lens.normalized(new Matrix4d(plane).setTranslation(centre)));
    double u = centre.get(across) / step;
    double v = centre.get(along) / step;
    program.set("uCells", u % 10, v % 10, u, v);
    program.set("uReach", reach / step);
    program.set("uLineWidth", pass.density());
    double grey = backdrop == Backdrop.LIGHT ? 0.02 : 0.22;
    program.set("uLine", grey, grey, grey, backdrop == Backdrop.LIGHT ? 0.5 : 0.45);
    ModelFacts.Up up =
        arrangement.places.size() == 1
            ? arrangement.places.get(0).shownModel().up()
            : ModelFacts.Up.Y;
    program.set("uFirstAxis", axisColour(across, up));
    program.set("uSecondAxis", axisColour(along, up));
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_CLAMP);
    gpu.drawSquare();
    glDisable(GL_DEPTH_CLAMP);
  }

  /** Returns the colour of the model's axis that lies along one of the stage's. */
  private static Vector3d axisColour(int stageAxis, ModelFacts.Up up) {
    Vector3d direction = new Vector3d().setComponent(stageAxis, 1);
    Vectors.upright(up).invert().transformDirection(direction);
    return AXIS_COLOURS[direction.absolute().maxComponent()];
  }

  void paintOver(Arrangement arrangement, Lens lens, ViewSettings settings) {
    glEnable(GL_DEPTH_CLAMP);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(noVertices);
    if (settings.overlays().contains(ViewSettings.Overlay.BOUNDS)) {
      arrangement.places.forEach(
          place -> paintBox(place.rest(), place.matrix(), BOUNDS_COLOUR, lens));
    }
    BoundingBox selection = new BoundingBox();
    arrangement.pieces.stream()
        .filter(Arrangement.Placed::selected)
        .forEach(placed -> selection.add(placed.piece().bounds(), placed.matrix()));
    if (!selection.isEmpty()) {
      paintBox(selection.bounds(), new Matrix4d(), SELECTION_COLOUR, lens);
    }
    boolean all = settings.overlays().contains(ViewSettings.Overlay.SKELETON);
    List<Arrangement.StagedModel> boned =
        arrangement.places.stream().filter(place -> all || place.onlyBones()).toList();
    if (!boned.isEmpty()) {
      glDepthMask(true);
      glClear(GL_DEPTH_BUFFER_BIT);
      Program program = gpu.use("guide", "guide", List.of("BONE"));
      lens.bind(program);
      boned.forEach(place -> paintSkeleton(place, program, lens));
    }
    glDisable(GL_DEPTH_CLAMP);
  }

  private void paintBox(Bounds box, Matrix4d toStage, Vector3d colour, Lens lens) {
    Program program = gpu.use("guide", "guide", List.of("BOX"));
    lens.bind(program);
    program.set(
        "uModel",
        lens.normalized(toStage).translate(Vectors.of(box.min())).scale(Vectors.of(box.size())));
    program.set("uColour", colour);
    glDrawArrays(GL_LINES, 0, 24);
  }

  private static void paintSkeleton(Arrangement.StagedModel place, Program program, Lens lens) {
    Model model = place.shownModel().model();
    BitSet joints = new BitSet();
    model.skins().forEach(skin -> skin.joints().forEach(joints::set));
    if (joints.isEmpty() && place.onlyBones()) {
      joints.set(0, model.nodes().size());
    }
    double size = new BoundingBox().add(place.rest(), place.matrix()).radius();
    for (int joint = joints.nextSetBit(0); joint >= 0; joint = joints.nextSetBit(joint + 1)) {
      Vector3d tip = place.position(joint);
      // The joint itself is a small bead.
      double bead = 0.012 * size;
      Matrix4d around = new Matrix4d().translation(tip).scale(bead, bead, 2 * bead);
      paintBone(around.translate(0, 0, -0.5), 0.5, program, lens);

      int parent = model.nodes().get(joint).parent();
      while (parent >= 0 && !joints.get(parent)) {
        parent = model.nodes().get(parent).parent();
      }
      Vector3d root = parent < 0 ? tip : place.position(parent);
      double length = root.distance(tip);
      if (length > 0) {
        Vector3d along = tip.sub(root, new Vector3d()).div(length);
        Vector3d side =
            new Vector3d().setComponent(along.absolute(new Vector3d()).minComponent(), 1);
        double width = Math.min(0.1 * length, 0.03 * size);
        Matrix4d bone = new Matrix4d().translation(root).rotateTowards(along, side);
        paintBone(bone.scale(width, width, length), 0.15, program, lens);
      }
    }
  }

  private static void paintBone(Matrix4d matrix, double waist, Program program, Lens lens) {
    program.set("uModel", lens.normalized(matrix));
    program.set("uWaist", waist);
    glDrawArrays(GL_TRIANGLES, 0, 24);
  }
}
