package dev.backlot.render;

import dev.backlot.format.Model;
import dev.backlot.format.Texture;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec4;
import dev.backlot.render.gl.GlContext;
import dev.backlot.render.gl.GpuUsage;
import dev.backlot.render.pass.Painter;
import dev.backlot.render.pick.Picker;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Frame;
import dev.backlot.render.scene.FrameQuality;
import dev.backlot.render.scene.Hit;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.Pixels;
import dev.backlot.render.scene.RenderScene;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.UvPatch;
import dev.backlot.render.scene.ViewSettings;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Draws scenes on a thread of its own. Safe for any thread, and only {@link #close} waits.
 *
 * <p>Futures complete on the render thread, so hand slow work that follows to another. They fail
 * with a {@link RenderException} if there is no OpenGL or the drawing fails, and with a {@link
 * CancellationException} if the data was unloaded first or the renderer is closed. Cancelling one
 * drops its work.
 */
public final class Renderer implements AutoCloseable {
  private final RenderThread thread;
  private final Picker picker = new Picker();

  Renderer(Supplier<GlContext> context) {
    thread = new RenderThread(context);
  }

  /** Starts the render thread, which opens its context while the caller goes on. */
  public static Renderer start() {
    Renderer renderer = onDemand();
    renderer.thread.start();
    return renderer;
  }

  /** Returns a renderer that opens its context when it is first asked for something. */
  public static Renderer onDemand() {
    return new Renderer(GlContext::open);
  }

  /** Returns the driver's name, or fails with a message that says what to install. */
  public CompletableFuture<String> driver() {
    return thread.urgent(Painter::driver);
  }

  /** Draws a model in three-quarter view from above, tightly framed, on nothing. */
  public CompletableFuture<Picture> picture(TexturedModel model, int width, int height) {
    return picture(
        new ModelStage(List.of(ShownModel.of(model)), Camera.THREE_QUARTER, ViewSettings.PLAIN),
        width,
        height);
  }

  /** Draws a texture as large as fits, on nothing; a cube map as a cross. */
  public CompletableFuture<Picture> picture(Texture texture, int width, int height) {
    TextureView.Layout flat = TextureView.Layout.FLAT;
    TextureView.Window window = TextureView.fit(texture, flat, width, height);
    return picture(
        new TextureView(
            texture, flat, window, TextureView.Channel.RGBA, 0, 0, Backdrop.TRANSPARENT),
        width,
        height);
  }

  /** Draws any scene at its best, once no preview frame is waiting. */
  public CompletableFuture<Picture> picture(RenderScene scene, int width, int height) {
    return thread.later(painter -> painter.picture(scene, width, height));
  }

  /**
   * Draws a preview frame, ahead of any pictures. The pixels are the render thread's until it
   * completes the future, so do not cancel it.
   *
   * @param obsolete asked now and then on the render thread; true ends the frame as cancelled
   */
  public CompletableFuture<Frame> frame(
      RenderScene scene, FrameQuality quality, Pixels pixels, BooleanSupplier obsolete) {
    return thread.urgent(painter -> painter.frame(scene, quality, pixels, obsolete));
  }

  /** Reads the stored red, green, blue and alpha of a texel, with 1 for a full integer value. */
  public CompletableFuture<Vec4> value(Texture texture, TextureView.Texel texel) {
    return thread.urgent(painter -> painter.value(texture, texel));
  }

  /**
   * Finds the nearest visible triangle under a point, on a thread that frames do not wait for.
   *
   * @param stage with a placed camera
   * @param aspect the picture's width over its height
   * @param right from the picture's middle, in fractions of its height; {@code up} likewise
   */
  public CompletableFuture<Optional<Hit>> pick(
      ModelStage stage, double aspect, double right, double up) {
    return picker.pick(stage, aspect, right, up);
  }

  /** Like the other, at a place on the texture of the stage's Nth model. */
  public CompletableFuture<Optional<Hit>> pick(
      ModelStage stage, int model, List<UvPatch> patches, double u, double v) {
    return picker.pick(stage, model, patches, u, v);
  }

  /** Reads rows of the largest mip as {@link #value} does. The first is a multiple of four. */
  public CompletableFuture<float[]> rows(Texture texture, int face, int first, int count) {
    return thread.later(painter -> painter.rows(texture, face, first, count));
  }

  /** Drops what the renderer holds for a model. Drawing it again uploads it again. */
  public CompletableFuture<Void> forget(Model model) {
    picker.forget(model.storage());
    return thread.forget(model.storage());
  }

  /** Drops what the renderer holds for a texture. Drawing it again uploads it again. */
  public CompletableFuture<Void> forget(Texture texture) {
    return thread.forget(texture.storage());
  }

  /** Returns what the GPU held for models and textures when the last piece of work ended. */
  public GpuUsage usage() {
    return thread.usage();
  }

  /** Cancels all work, and waits briefly for the context to be released. */
  @Override
  public void close() {
    picker.close();
    thread.close();
  }
}
