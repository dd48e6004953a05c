package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_CLAMP;
import static org.lwjgl.opengl.GL33C.GL_NONE;
import static org.lwjgl.opengl.GL33C.glDepthMask;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glEnable;

import dev.backlot.format.Material;
import dev.backlot.format.Vec3;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.KeyLight;
import dev.backlot.render.gl.Offscreen;
import dev.backlot.render.gl.Program;
import dev.backlot.render.gl.TextureUnit;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.BoundingBox;
import dev.backlot.render.scene.ModelStage;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The key light's shadows on the models, and the one that they leave on the ground. */
final class Shadows {
  private static final int GROUND_SIDE = 128;

  private final Gpu gpu;
  private final Offscreen fromKey;
  private final Offscreen fromBelow;
  private final Offscreen onGround;

  /** Of the models whose shadow is on the ground, which it must not keep from being freed. */
  private OptionalInt grounded = OptionalInt.empty();

  Shadows(Gpu gpu) {
    this.gpu = gpu;
    fromKey = new Offscreen(gpu, Offscreen.Kind.SHADOW);
    fromBelow = new Offscreen(gpu, Offscreen.Kind.DEPTH);
    onGround = new Offscreen(gpu, Offscreen.Kind.GREY);
  }

  /**
   * Draws the key light's view, and returns what reads it.
   *
   * @param rough whether the casters are stand-ins, which stray a little from the real surfaces
   */
  Shading.Input cast(Arrangement casters, boolean rough, KeyLight key, Painter.Pass pass) {
    double radius = 1.02 * casters.visible.radius();
    Vector3dc towards = key.towards();
    Matrix3d axes =
        new Matrix3d()
            .rotationTowards(
                towards,
                Math.abs(towards.y()) < 0.99 ? new Vector3d(0, 1, 0) : new Vector3d(1, 0, 0));
    Lens lens =
        Lens.parallel(
            casters, casters.visible.centre().fma(radius, towards), axes, radius, 1, 2 * radius);
    int side = gpu.software ? Math.max(128, Math.min(512, pass.height() / 2)) : 1024;
    // A software driver takes as long over two taps as over all the rest of the light.
    int taps = !gpu.software ? 5 : side > 300 ? 2 : 1;
    fromKey.fill(side, side, () -> paintDepth(casters, new Drawing(gpu, lens, pass)));
    double texel = 2 * radius / casters.rest.radius() / side;
    return new Shading.Input() {
      @Override
      public List<String> defines(Arrangement.Placed placed) {
        return List.of("SHADOW " + taps);
      }

      @Override
      public void bind(Program program, Arrangement.Placed placed) {
        fromKey.bind(program, "uShadowMap", TextureUnit.SHADOW);
        program.set("uShadowSpace", lens.viewProjection());
        program.set("uKey", towards);
        program.set("uKeyLight", key.light());
        program.set("uShadowSteps", 1.0 / side, texel * (0.7 * taps + 0.5) + (rough ? 0.01 : 0));
      }
    };
  }

  /** Lays down the shadow on the ground, which is made anew only when the models change. */
  void paintGround(
      ModelStage stage, Arrangement arrangement, Supplier<Arrangement> casters, Drawing drawing) {
    BoundingBox rest = arrangement.rest;
    if (arrangement.pieces.isEmpty()
        || rest.isEmpty()
        || drawing.lens().eye.position().y <= rest.min.y) {
      return;
    }
    Vec3 size = rest.bounds().size();
    double margin = 0.2 * Math.max(size.x(), size.z()) + 0.05 * rest.radius();
    Vector3d half =
        new Vector3d(size.x() / 2, 0, size.z() / 2)
            .max(new Vector3d(margin))
            .add(margin, 0, margin);
    Vector3d middle = rest.centre().setComponent(1, rest.min.y - 1e-3 * rest.radius());
    OptionalInt models = OptionalInt.of(stage.shownModels().hashCode());
    glDisable(GL_BLEND);
    if (!grounded.equals(models)) {
      grounded = OptionalInt.empty();
      Lens lens =
          Lens.parallel(
              arrangement,
              middle,
              new Matrix3d().rotateX(Math.PI / 2),
              half.z,
              half.x / half.z,
              0.6 * rest.radius());
      fromBelow.fill(
          GROUND_SIDE,
          GROUND_SIDE,
          () -> paintDepth(casters.get(), new Drawing(gpu, lens, drawing.pass())));
      glDisable(GL_CULL_FACE);
      onGround.fill(
          GROUND_SIDE,
          GROUND_SIDE,
          () -> {
            fromBelow.bind(
                gpu.use("square", "contact", List.of("GATHERED")), "uImage", TextureUnit.SHADOW);
            gpu.drawSquare();
          });
      grounded = models;
    }
    Program program = gpu.use("grid", "contact", List.of());
    onGround.bind(program, "uImage", TextureUnit.SHADOW);
    drawing.lens().bind(program);
    Matrix4d square =
        new Matrix4d().translation(middle).rotateX(Math.PI / 2).scale(half.x, -half.z, 1);
    program.set("uModel", drawing.lens().normalized(square));
    glEnable(GL_BLEND);
    glDepthMask(false);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_CLAMP);
    gpu.drawSquare();
    glDisable(GL_DEPTH_CLAMP);
  }

  /** Glass casts none, and a blended surface does where it is more solid than not. */
  private static void paintDepth(Arrangement casters, Drawing drawing) {
    Shading shading = new Shading(drawing, null, List.of());
    for (Arrangement.Placed placed : casters.pieces) {
      Material material = placed.material();
      if (placed.isSurface() && !Shading.isGlass(material)) {
        double cutoff = material.alpha() == Material.Alpha.MASK ? material.alphaCutoff() : 0.6;
        drawing.draw(placed, shading.bind(placed, cutoff), GL_NONE);
      }
    }
  }
}
