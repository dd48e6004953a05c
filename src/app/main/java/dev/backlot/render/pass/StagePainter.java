package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.backlot.format.Material;
import dev.backlot.format.Primitive;
import dev.backlot.format.Texture;
import dev.backlot.render.gl.Environment;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.GpuTexture;
import dev.backlot.render.gl.Program;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.Arrangement.Placed;
import dev.backlot.render.pose.BoundingBox;
import dev.backlot.render.pose.Piece;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Frame;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;

/** Draws a stage: the sky, solid surfaces, the grid, blended surfaces far to near, and guides. */
final class StagePainter {
  /** A blended surface hides what is behind it wherever it is at least this opaque. */
  private static final double SOLID_ALPHA = 0.998;

  private final Gpu gpu;
  private final Guides guides;

  StagePainter(Gpu gpu) {
    this.gpu = gpu;
    guides = new Guides(gpu);
  }

  Frame.View paint(ModelStage stage, Painter.Pass pass) {
    stage.shownModels().forEach(shownModel -> pass.leases().hold(shownModel.model().storage()));
    Arrangement arrangement =
        new Arrangement(
            stage.shownModels(),
            model -> gpu.cache.model(model).poses,
            pass.quality().simplified());
    Camera camera =
        stage.camera().placed()
            ? stage.camera()
            : pass.framing().place(stage.camera(), arrangement, pass.aspect());
    Lens lens = new Lens(camera, arrangement, pass.aspect());
    ViewSettings settings = stage.settings();

    resetState();
    Texture source = settings.lighting().environment();
    GpuTexture sky =
        source != null && pass.leases().tryHold(source.storage())
            ? gpu.cache.texture(source)
            : null;
    Environment environment = sky == null ? null : sky.environment(gpu);
    clear(settings.backdrop());
    if (sky != null && settings.overlays().contains(ViewSettings.Overlay.SKYBOX)) {
      paintSky(sky, camera, settings, pass);
    }
    glEnable(GL_DEPTH_TEST);
    glPointSize((float) Math.max(1, Math.rint(2.5 * pass.density())));

    // Some GPU drivers refuse lines wider than a pixel in a core context.
    glLineWidth(gpu.software ? (float) Math.max(1, Math.rint(pass.density())) : 1);

    Shading shading = new Shading(gpu, lens, settings, environment, pass.leases());
    List<Placed> blended = paintSolid(arrangement, shading, settings.mode(), lens, pass);
    glEnable(GL_BLEND);
    glDepthMask(false);
    if (settings.mode() == ViewMode.WIREFRAME) {
      paintEdges(arrangement, lens, pass);
    }
    if (settings.overlays().contains(ViewSettings.Overlay.GRID)) {
      guides.paintGrid(arrangement, lens, settings.backdrop(), pass);
    }
    paintBlended(blended, shading, lens, pass);
    guides.paintOver(arrangement, lens, settings);
    return new Frame.View(camera, arrangement.rest.radius(), Guides.gridStep(camera));
  }

  /** Sets all the state that drawing changes, as the last frame may have been abandoned. */
  private static void resetState() {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDepthMask(true);
    glDepthFunc(GL_LEQUAL);
  }

  private static void clear(Backdrop backdrop) {
    glClearColor(
        backdrop.channel(0), backdrop.channel(1), backdrop.channel(2), backdrop.channel(3));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_FRAMEBUFFER_SRGB);
  }

  private void paintSky(GpuTexture sky, Camera camera, ViewSettings settings, Painter.Pass pass) {
    // A wider view than the camera's own, which would show a few blurred texels.
    double spread = 2 * Camera.SPREAD;
    Program program = gpu.use("square", "skybox", List.of(Environment.kind(sky)));
    Environment.bindSource(gpu, program, sky, Math.PI * pass.height() / spread);
    program.set(
        "uRays",
        new Matrix3d()
            .rotateY(-settings.lighting().turn())
            .mul(camera.axes())
            .scale(spread * pass.aspect(), -spread, -1));
    program.set("uExposure", Math.pow(2, settings.lighting().exposure()));
    gpu.drawSquare();
  }

  /** Returns the pieces that are left to blend. */
  private List<Placed> paintSolid(
      Arrangement arrangement, Shading shading, ViewMode mode, Lens lens, Painter.Pass pass) {
    if (mode == ViewMode.WIREFRAME) {
      glEnable(GL_POLYGON_OFFSET_FILL);
      glPolygonOffset(1, 1);
    }
    List<Placed> blended = new ArrayList<>();
    for (Placed placed : arrangement.pieces) {
      Material material = material(placed);
      boolean blends = shading.alpha(material) == Material.Alpha.BLEND;
      if (blends) {
        blended.add(placed);
      }
      if (!blends || material.baseColour().w() >= SOLID_ALPHA) {
        Program program = shading.bind(placed, material);
        program.set("uCutoff", blends ? SOLID_ALPHA : material.alphaCutoff());
        cull(GL_BACK);
        draw(placed, program, lens, pass);
        if (isSurface(placed) && (material.doubleSided() || mode == ViewMode.BACK_FACES)) {
          // After the fronts, which hide most of them before they are shaded.
          cull(GL_FRONT);
          glDepthFunc(GL_LESS);
          draw(placed, program, lens, pass);
          glDepthFunc(GL_LEQUAL);
        }
      }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    return blended;
  }

  private void paintBlended(List<Placed> blended, Shading shading, Lens lens, Painter.Pass pass) {
    blended.sort(
        Comparator.comparingDouble(
            placed ->
                -lens.depth(
                    new BoundingBox().add(placed.piece().bounds(), placed.matrix()).centre())));
    shading.forgetBinding();
    glDepthFunc(GL_LESS);
    for (Placed placed : blended) {
      Material material = material(placed);
      Program program = shading.bind(placed, material);
      program.set("uCutoff", 0);
      if (material.doubleSided() && isSurface(placed)) {
        cull(GL_FRONT);
        draw(placed, program, lens, pass);
      }
      cull(GL_BACK);
      draw(placed, program, lens, pass);
    }
    glDepthFunc(GL_LEQUAL);
  }

  private void paintEdges(Arrangement arrangement, Lens lens, Painter.Pass pass) {
    Program program = gpu.use("surface", "edges", List.of());
    lens.bind(program);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    try {
      for (Placed placed : arrangement.pieces) {
        if (isSurface(placed)) {
          cull(GL_NONE);
          draw(placed, program, lens, pass);
        }
      }
    } finally {
      glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
  }

  private void draw(Placed placed, Program program, Lens lens, Painter.Pass pass) {
    Piece piece = placed.piece();
    Matrix4d matrix = lens.normalized(placed.matrix());
    program.set("uModel", matrix);
    program.set("uNormalMatrix", normalMatrix(matrix));
    program.set("uPiece", piece.mirrored() ? -1 : 1, placed.selected() ? 1 : 0);
    // Drawing upside down turns the winding round.
    glFrontFace(piece.mirrored() ? GL_CCW : GL_CW);
    gpu.cache
        .model(placed.shownModel().model())
        .primitive(piece.primitive())
        .draw(piece.vertices(), pass::checkWanted);
  }

  /** The inverse transpose but for its scale, so that it exists for a node flattened to a plane. */
  private static Matrix3d normalMatrix(Matrix4d matrix) {
    Matrix3d cofactors = matrix.cofactor3x3(new Matrix3d());
    double largest = 0;
    for (double value : cofactors.get(new double[9])) {
      largest = Math.max(largest, Math.abs(value));
    }
    return cofactors.scale((matrix.determinant3x3() < 0 ? -1 : 1) / largest);
  }

  private static void cull(int faces) {
    if (faces == GL_NONE) {
      glDisable(GL_CULL_FACE);
    } else {
      glEnable(GL_CULL_FACE);
      glCullFace(faces);
    }
  }

  private static boolean isSurface(Placed placed) {
    return placed.piece().primitive().topology() == Primitive.Topology.TRIANGLES;
  }

  private static Material material(Placed placed) {
    return placed.shownModel().model().materials().get(placed.piece().primitive().material());
  }
}
