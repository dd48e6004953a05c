package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_COLOR_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_CW;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER_SRGB;
import static org.lwjgl.opengl.GL33C.GL_POLYGON_OFFSET_FILL;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glClearColor;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glFrontFace;
import static org.lwjgl.opengl.GL33C.glLineWidth;

import dev.backlot.format.Attribute;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec4;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.GpuModel;
import dev.backlot.render.gl.Program;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.UvPatch;
import dev.backlot.render.scene.UvView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws a model's UVs over its texture, with what is amiss in colour. */
record UvPainter(Gpu gpu) {
  /** Where triangles have fewer pixels than this, their edges would only be a smear. */
  private static final int PIXELS_FOR_EDGES = 8;

  private static final Vec4 SELECTED = new Vec4(1, 0.6, 0.15, 1);

  void paint(UvView view, Painter.Pass pass) {
    pass.leases().hold(view.model().storage());
    for (int feature :
        new int[] {GL_DEPTH_TEST, GL_CULL_FACE, GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL}) {
      glDisable(feature);
    }
    glEnable(GL_BLEND);
    glLineWidth(1);
    // Frames are drawn upside down.
    glFrontFace(GL_CW);
    Backdrop backdrop = view.backdrop();
    glClearColor(
        backdrop.channel(0), backdrop.channel(1), backdrop.channel(2), backdrop.channel(3));
    glClear(GL_COLOR_BUFFER_BIT);
    use(view, pass, "SQUARE").set("uColour", 0.08, 0.09, 0.1, 1);
    gpu.drawSquare();
    paintImage(view.paper(), "TEXTURE", view, pass);

    GpuModel model = gpu.cache.model(view.model());
    long triangles =
        view.patches().stream().mapToLong(patch -> patch.primitive().indexCount() / 3).sum();
    boolean edged = triangles * PIXELS_FOR_EDGES < Math.pow(view.window().zoom(), 2);
    Program faces = use(view, pass, "FACES");
    for (UvPatch patch : view.patches()) {
      bind(faces, view, patch, edged ? 0.15 : 0.45);
      model.primitive(patch.primitive()).draw(null, pass::checkWanted);
    }
    paintImage(view.overlaps(), "OVERLAPS", view, pass);
    Program lines = use(view, pass);
    for (UvPatch patch : edged ? view.patches() : List.<UvPatch>of()) {
      bind(lines, view, patch, 0.75);
      model.primitive(patch.primitive()).drawEdges(null, pass::checkWanted);
    }
  }

  private void paintImage(@Nullable Texture image, String kind, UvView view, Painter.Pass pass) {
    if (image != null && !TextureView.isCube(image) && pass.leases().tryHold(image.storage())) {
      gpu.cache
          .texture(image)
          .bind(
              gpu,
              0,
              new TextureBinding.Sampler(
                  TextureBinding.Wrap.CLAMP, TextureBinding.Wrap.CLAMP, true, true, true));
      use(view, pass, "SQUARE", kind).setInt("uImage", 0);
      gpu.drawSquare();
    }
  }

  private Program use(UvView view, Painter.Pass pass, String... defines) {
    Program program = gpu.use("uv", "uv", List.of(defines));
    TextureView.Window window = view.window();
    program.set(
        "uWindow",
        0.5 + window.x(),
        0.5 + window.y(),
        2 * window.zoom() / pass.width(),
        2 * window.zoom() / pass.height());
    return program;
  }

  private static void bind(Program program, UvView view, UvPatch patch, double alpha) {
    TextureBinding.UvTransform t = patch.transform();
    int second = patch.set().equals(Attribute.UV1) ? 1 : 0;
    int first = 1 - second;
    program.set("uU", t.uu() * first, t.uv() * first, t.uu() * second, t.uv() * second);
    program.set("uV", t.vu() * first, t.vv() * first, t.vu() * second, t.vv() * second);
    program.set("uOffset", t.u0(), t.v0());
    Vec4 colour = view.selected().contains(patch) ? SELECTED : Vec4.ONE;
    program.set("uColour", colour.x(), colour.y(), colour.z(), alpha);
  }
}
