package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL33C.GL_NO_ERROR;
import static org.lwjgl.opengl.GL33C.GL_OUT_OF_MEMORY;
import static org.lwjgl.opengl.GL33C.glFinish;
import static org.lwjgl.opengl.GL33C.glGetError;

import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureState;
import dev.backlot.format.Vec4;
import dev.backlot.render.gl.Framebuffers;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.GpuTexture;
import dev.backlot.render.gl.GpuUsage;
import dev.backlot.render.pose.Framing;
import dev.backlot.render.scene.Frame;
import dev.backlot.render.scene.FrameQuality;
import dev.backlot.render.scene.Leases;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.Pixels;
import dev.backlot.render.scene.RenderException;
import dev.backlot.render.scene.RenderScene;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.UvView;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Does the render thread's work. Closing the context frees what this leaves. */
public final class Painter implements AutoCloseable {
  /** The share of a picture that a framed model fills, and of the preview, which leaves room. */
  private static final Framing PICTURE = new Framing(0.94, true);

  private static final Framing PREVIEW = new Framing(0.85, false);

  private final BooleanSupplier closing;
  private final Gpu gpu = new Gpu();
  private final Framebuffers pictures = new Framebuffers(gpu);
  private final Framebuffers frames = new Framebuffers(gpu);
  // One each, as their buffers are of their surface's size.
  private final StagePainter pictureStages = new StagePainter(gpu);
  private final StagePainter frameStages = new StagePainter(gpu);
  private final TexturePainter texturePainter = new TexturePainter(gpu);
  private final UvPainter uvPainter = new UvPainter(gpu);

  public Painter(BooleanSupplier closing) {
    this.closing = closing;
  }

  public String driver() {
    return gpu.driver;
  }

  public Picture picture(RenderScene scene, int width, int height) {
    try (Leases leases = new Leases()) {
      // A picture is kept, so it must not be drawn without a texture that it was given.
      if (scene instanceof ModelStage stage) {
        for (ShownModel shownModel : stage.shownModels()) {
          for (TextureState state : shownModel.content().textures()) {
            if (state instanceof TextureState.Ready ready) {
              leases.hold(ready.texture().storage());
            }
          }
        }
      }
      double density = Math.max(1, Math.min(width, height) / 600.0);
      Pass pass = new Pass(width, height, density, FrameQuality.REFINED, PICTURE, leases, closing);
      paint(scene, pass, pictures);
      int[] argb = pictures.read();
      checkErrors();
      if (scene instanceof ModelStage) {
        StraightAlpha.unpremultiply(argb);
      }
      return new Picture(width, height, argb);
    }
  }

  public Frame frame(
      RenderScene scene, FrameQuality quality, Pixels pixels, BooleanSupplier obsolete) {
    long start = System.nanoTime();
    long setUps = gpu.setUps();
    boolean flat = !(scene instanceof ModelStage);
    int width = flat ? pixels.width() : quality.scaled(pixels.width());
    int height = flat ? pixels.height() : quality.scaled(pixels.height());
    double density = pixels.density() * height / pixels.height();
    try (Leases leases = new Leases()) {
      BooleanSupplier stop = () -> closing.getAsBoolean() || obsolete.getAsBoolean();
      Frame.View view =
          paint(scene, new Pass(width, height, density, quality, PREVIEW, leases, stop), frames);
      frames.read(pixels);
      checkErrors();
      return new Frame(width, height, System.nanoTime() - start, gpu.setUps() == setUps, view);
    }
  }

  private Frame.@Nullable View paint(RenderScene scene, Pass pass, Framebuffers surface) {
    pass.checkWanted();
    if (scene instanceof ModelStage stage) {
      int scale =
          surface.begin(pass.width(), pass.height(), pass.quality() == FrameQuality.REFINED);
      return (surface == frames ? frameStages : pictureStages).paint(stage, pass.scaled(scale));
    }
    surface.begin(pass.width(), pass.height(), false);
    if (scene instanceof UvView uvs) {
      uvPainter.paint(uvs, pass);
    } else {
      texturePainter.paint((TextureView) scene, pass);
    }
    return null;
  }

  public Vec4 value(Texture texture, TextureView.Texel texel) {
    try (Leases leases = new Leases()) {
      leases.hold(texture.storage());
      return GpuTexture.value(texture, texel);
    }
  }

  public float[] rows(Texture texture, int face, int first, int count) {
    try (Leases leases = new Leases()) {
      leases.hold(texture.storage());
      Texture.Level top = texture.levels().get(0);
      return GpuTexture.values(
          texture.format(),
          top.faces().get(face),
          texture.format().bytes(top.width(), first),
          top.width(),
          count);
    }
  }

  /** Returns whether anything was held. */
  public boolean forget(Storage storage) {
    return gpu.cache.forget(storage);
  }

  /** Ends a piece of work, and returns what the GPU still holds. */
  public GpuUsage tidy() {
    // An error of abandoned work must not be blamed on the next.
    glGetError();
    return gpu.cache.trim();
  }

  private static void checkErrors() {
    int error = glGetError();
    if (error == GL_OUT_OF_MEMORY) {
      throw new RenderException("The GPU does not have enough memory to draw this.");
    }
    if (error != GL_NO_ERROR) {
      throw new RenderException("OpenGL failed with error 0x" + Integer.toHexString(error) + ".");
    }
  }

  @Override
  public void close() {
    glFinish();
  }

  /**
   * One drawing of a scene.
   *
   * @param density pixels to one unit of the window's layout
   */
  public record Pass(
      int width,
      int height,
      double density,
      FrameQuality quality,
      Framing framing,
      Leases leases,
      BooleanSupplier unwanted) {
    double aspect() {
      return (double) width / height;
    }

    Pass scaled(int scale) {
      return new Pass(
          width * scale, height * scale, density * scale, quality, framing, leases, unwanted);
    }

    public void checkWanted() {
      if (unwanted.getAsBoolean()) {
        throw new CancellationException("The frame is no longer wanted.");
      }
    }
  }
}
