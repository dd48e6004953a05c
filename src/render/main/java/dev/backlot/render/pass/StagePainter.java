package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL33C.GL_BACK;
import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_COLOR;
import static org.lwjgl.opengl.GL33C.GL_COLOR_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_CLAMP;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER_SRGB;
import static org.lwjgl.opengl.GL33C.GL_FRONT;
import static org.lwjgl.opengl.GL33C.GL_LEQUAL;
import static org.lwjgl.opengl.GL33C.GL_LESS;
import static org.lwjgl.opengl.GL33C.GL_POLYGON_OFFSET_FILL;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_CUBE_MAP_SEAMLESS;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glClearBufferfv;
import static org.lwjgl.opengl.GL33C.glClearColor;
import static org.lwjgl.opengl.GL33C.glColorMask;
import static org.lwjgl.opengl.GL33C.glDepthFunc;
import static org.lwjgl.opengl.GL33C.glDepthMask;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glPointSize;
import static org.lwjgl.opengl.GL33C.glPolygonOffset;

import dev.backlot.base.Srgb;
import dev.backlot.format.Material;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.Offscreen;
import dev.backlot.render.gl.Program;
import dev.backlot.render.gl.TextureUnit;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.Arrangement.Placed;
import dev.backlot.render.pose.Eye;
import dev.backlot.render.pose.Framing;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Frame;
import dev.backlot.render.scene.FrameQuality;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.render.scene.ViewSettings.Overlay;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Draws a stage: the sky, solid surfaces, the ground, blended surfaces far to near, and guides. */
final class StagePainter {
  /** A blended surface hides what is behind it wherever it is at least this opaque. */
  private static final double SOLID_ALPHA = 0.998;

  private static final int PIXELS_FOR_DEPTH_FIRST = 50;
  private static final Framing FLOOR = new Framing(0.95, true);

  /** The light of the even grey that glass shows where a picture has nothing behind it. */
  private static final float NOTHING_BEHIND = 0.45f;

  private final Gpu gpu;
  private final Guides guides;
  private final Shadows shadows;
  private final Blending blending;
  private final Offscreen behindGlass;

  /** An input that is the same for every piece. */
  private record Fixed(List<String> macros, Consumer<Program> binder) implements Shading.Input {
    @Override
    public List<String> defines(Placed placed) {
      return macros;
    }

    @Override
    public void bind(Program program, Placed placed) {
      binder.accept(program);
    }
  }

  StagePainter(Gpu gpu) {
    this.gpu = gpu;
    guides = new Guides(gpu);
    shadows = new Shadows(gpu);
    blending = new Blending(gpu);
    behindGlass = new Offscreen(gpu, Offscreen.Kind.LIGHT);
  }

  Frame.View paint(ModelStage stage, Painter.Pass pass) {
    stage.shownModels().forEach(shownModel -> pass.leases().hold(shownModel.model().storage()));
    Arrangement arrangement = arrange(stage, pass.quality().simplified());
    if (stage.settings().shows(Overlay.FIGURE)) {
      arrangement.makeRoomForFigure();
    }
    Camera camera =
        stage.camera().placed()
            ? stage.camera()
            : (stage.inCells() ? FLOOR : pass.framing())
                .place(stage.camera(), arrangement, pass.aspect());
    Eye eye = Eye.of(camera, arrangement, pass.aspect());
    resetState(pass);
    new Scene(
            stage,
            arrangement,
            new Drawing(gpu, Lens.fitted(eye, arrangement, pass.aspect()), pass))
        .paint();
    return new Frame.View(eye.orbit(), arrangement.rest.radius(), Guides.gridStep(eye.orbit()));
  }

  private Arrangement arrange(ModelStage stage, boolean simplified) {
    return new Arrangement(stage, model -> gpu.cache.model(model).poses, simplified);
  }

  /** Sets all the state that drawing changes, as the last frame may have been abandoned. */
  private void resetState(Painter.Pass pass) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDepthMask(true);
    glColorMask(true, true, true, true);
    glDepthFunc(GL_LEQUAL);
    glPointSize((float) Math.max(1, Math.rint(2.5 * pass.density())));
    gpu.lineWidth((float) Math.max(1, Math.rint(pass.density())));
  }

  /** The passes of one frame. */
  private final class Scene {
    private final ModelStage stage;
    private final ViewSettings settings;
    private final Arrangement arrangement;
    private final Drawing drawing;
    private final Painter.Pass pass;
    private final Surroundings surroundings;
    private final boolean refined;
    private final boolean shaded;

    Scene(ModelStage stage, Arrangement arrangement, Drawing drawing) {
      this.stage = stage;
      this.arrangement = arrangement;
      this.drawing = drawing;
      settings = stage.settings();
      pass = drawing.pass();
      surroundings = new Surroundings(gpu, settings, drawing.lens().eye, pass.leases());
      refined = pass.quality() == FrameQuality.REFINED;
      shaded = settings.mode() == ViewMode.SHADED;
    }

    void paint() {
      glEnable(GL_DEPTH_TEST);
      Shading shading =
          new Shading(
              drawing,
              settings.mode(),
              shaded
                  ? List.of(surroundings, new Lamps(arrangement, drawing.lens(), settings))
                  : List.of(density()));
      boolean shadowed = shaded && settings.shows(Overlay.SHADOWS);
      if (shadowed && refined) {
        shading =
            shading.and(shadows.cast(casters(), stage.hasStandIns(), surroundings.key(), pass));
      }
      if (shaded
          && arrangement.pieces.stream().anyMatch(placed -> Shading.isGlass(placed.material()))) {
        shading = shading.and(copyWhatGlassShows(shading));
      }
      Backdrop backdrop = settings.backdrop();
      glClearColor(
          backdrop.channel(0), backdrop.channel(1), backdrop.channel(2), backdrop.channel(3));
      glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
      glEnable(GL_FRAMEBUFFER_SRGB);
      surroundings.paintSky(pass, false);
      if (gpu.software && shaded) {
        paintDepthFirst();
      }
      List<Placed> blended = paintSolid(arrangement.pieces, shading);
      if (shadowed && backdrop != Backdrop.TRANSPARENT) {
        shadows.paintGround(stage, arrangement, this::casters, drawing);
      }
      paintLines();
      blending.paint(blended, shading, refined ? 6 : gpu.software ? 2 : 4);
      new Gauges(gpu, drawing.lens(), arrangement).paint(settings);
      guides.paintOver(arrangement, drawing.lens(), settings);
    }

    /** Gives the square metres in a unit of the shaders' area, over the target's square. */
    private Shading.Input density() {
      double side = arrangement.rest.radius() * arrangement.metres() * settings.gauges().density();
      return new Fixed(List.of(), program -> program.set("uWantedTexels", side * side));
    }

    /**
     * Spares a software driver the shading of hidden surfaces, where triangles are few beside
     * pixels.
     */
    private void paintDepthFirst() {
      List<Placed> opaque =
          arrangement.pieces.stream()
              .filter(
                  placed ->
                      placed.isSurface() && placed.material().alpha() == Material.Alpha.OPAQUE)
              .toList();
      long triangles =
          opaque.stream().mapToLong(placed -> placed.piece().primitive().indexCount() / 3).sum();
      if (triangles * PIXELS_FOR_DEPTH_FIRST < (long) pass.width() * pass.height()) {
        Shading depth = new Shading(drawing, null, List.of());
        glColorMask(false, false, false, false);
        // Set back, so that each surface still passes the test when it is drawn for good.
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(2, 16);
        opaque.forEach(placed -> drawing.draw(placed, depth.bind(placed, 0), GL_BACK));
        glColorMask(true, true, true, true);
      }
    }

    private boolean wired() {
      return settings.mode() == ViewMode.WIREFRAME || settings.shows(Overlay.WIRE);
    }

    private Arrangement casters() {
      return stage.hasStandIns() ? arrange(stage, true) : arrangement;
    }

    /** Draws all but the glass as linear light, and returns what reads that. */
    private Shading.Input copyWhatGlassShows(Shading shading) {
      int side =
          Math.min(
              1024,
              Integer.highestOneBit(Math.max(pass.width(), pass.height()) | 64)
                  * (refined ? 2 : 1));
      behindGlass.fill(
          side,
          side,
          () -> {
            Backdrop backdrop = settings.backdrop();
            float[] light = {NOTHING_BEHIND, NOTHING_BEHIND, NOTHING_BEHIND, 1};
            for (int i = 0; backdrop != Backdrop.TRANSPARENT && i < 3; i++) {
              light[i] = (float) Srgb.toLinear(backdrop.channel(i));
            }
            glClearBufferfv(GL_COLOR, 0, light);
            surroundings.paintSky(pass, true);
            Shading linear = shading.and(new Fixed(List.of("LINEAR"), program -> {}));
            List<Placed> blended =
                paintSolid(
                    arrangement.pieces.stream()
                        .filter(placed -> !Shading.isGlass(placed.material()))
                        .toList(),
                    linear);
            paintLines();
            blending.paint(blended, linear, 1);
          });
      glDisable(GL_BLEND);
      glDepthMask(true);
      return new Fixed(
          List.of(),
          program -> {
            behindGlass.bind(program, "uBehind", TextureUnit.BEHIND);
            program.set("uBehindLevels", Integer.numberOfTrailingZeros(side));
          });
    }

    /** Returns the pieces that are left to blend. */
    private List<Placed> paintSolid(List<Placed> pieces, Shading shading) {
      float underWires = wired() ? 1 : 0;
      glEnable(GL_POLYGON_OFFSET_FILL);
      List<Placed> blended = new ArrayList<>();
      for (Placed placed : pieces) {
        Material material = placed.material();
        boolean blends = shading.alpha(material) == Material.Alpha.BLEND;
        if (blends) {
          blended.add(placed);
        }
        if (!blends || material.baseColour().w() >= SOLID_ALPHA) {
          Program program = shading.bind(placed, blends ? SOLID_ALPHA : material.alphaCutoff());
          glPolygonOffset(underWires, underWires);
          drawing.draw(placed, program, GL_BACK);
          if (shading.showsBack(placed)) {
            // After the fronts, which hide most of them before they are shaded.
            // Set back a little, as SketchUp gives each side a face of its own in the same place.
            glPolygonOffset(underWires + 0.25f, underWires + 8);
            glDepthFunc(GL_LESS);
            drawing.draw(placed, program, GL_FRONT);
            glDepthFunc(GL_LEQUAL);
          }
        }
      }
      glDisable(GL_POLYGON_OFFSET_FILL);
      return blended;
    }

    private void paintLines() {
      glEnable(GL_BLEND);
      glDepthMask(false);
      if (wired()) {
        Program program = gpu.use("surface", "edges", List.of());
        drawing.lens().bind(program);
        arrangement.pieces.stream()
            .filter(Placed::isSurface)
            .forEach(placed -> drawing.drawEdges(placed, program));
      }
      if (settings.shows(Overlay.GRID)) {
        guides.paintGrid(arrangement, drawing.lens(), settings.backdrop(), pass);
      }
    }
  }
}
