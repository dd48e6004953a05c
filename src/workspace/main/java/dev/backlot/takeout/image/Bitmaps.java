package dev.backlot.takeout.image;

import dev.backlot.base.Disk;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.ModelFile;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFile;
import dev.backlot.format.TextureLink;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.TextureView;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/**
 * Decodes textures by way of the compiler. Blocks, floats and cube maps are drawn by the renderer.
 */
public record Bitmaps(HostCompiler compiler, Renderer renderer) {
  /** Returns where the image of one of a model's textures is, unless it is missing. */
  public static Optional<Path> fileOf(TextureLink link, Path source, Compiled compiled) {
    return link.file(
        Disk.extension(source).equals(ModelFile.EXTENSION) ? source : Disk.real(compiled.output()));
  }

  /**
   * Returns a texture's pixels.
   *
   * @param maxSize the longest side, or 0 for any
   * @param srgb whether to shrink it as colour
   */
  public Bitmap read(Path file, int maxSize, boolean srgb, Consumer<String> warn)
      throws IOException {
    Map<String, String> arguments =
        maxSize == 0
            ? Map.of()
            : Map.of("max-size", "" + maxSize, "colour-space", srgb ? "srgb" : "linear");
    Texture texture = TextureFile.read(compiler.compile(file, arguments, Progress.NONE).output());
    Texture.Level top = texture.levels().get(0);
    PixelFormat format = texture.format();
    double scale =
        maxSize == 0 ? 1 : Math.min(1, (double) maxSize / Math.max(top.width(), top.height()));
    if (format.hdr()) {
      warn.accept(
          "Its high dynamic range cannot be kept, so what is brighter than white is clipped.");
    }
    if (format.compressed() || format.hdr() || top.faces().size() > 1 || scale < 1) {
      boolean cube = top.faces().size() > 1;
      return drawn(
          texture,
          (int) Math.max(1, Math.round(scale * top.width())) * (cube ? 4 : 1),
          (int) Math.max(1, Math.round(scale * top.height())) * (cube ? 3 : 1));
    }
    return Bitmap.of(texture, top);
  }

  private Bitmap drawn(Texture texture, int width, int height) throws IOException {
    try (Storage storage = texture.storage()) {
      // Drawing loses the colour under what is transparent, so alpha is drawn by itself.
      int[] colour = draw(texture, TextureView.Channel.RGB, width, height);
      boolean cube = texture.facts().faces() > 1;
      int[] alpha =
          texture.facts().alpha() && !cube
              ? draw(texture, TextureView.Channel.ALPHA, width, height)
              : colour;
      int alphaShift = alpha == colour ? 24 : 0;
      boolean normals =
          texture.format() == PixelFormat.BC5 || texture.format() == PixelFormat.BC5_SIGNED;
      return new Bitmap(
          width,
          height,
          false,
          false,
          texture.facts().alpha() || cube,
          (x, y, channel) -> {
            int pixel = colour[y * width + x];
            return channel == Bitmap.ALPHA
                ? (alpha[y * width + x] >> alphaShift & 255) * 257
                : normals && channel == Bitmap.BLUE
                    ? thirdOfNormal(pixel)
                    : (pixel >> (16 - 8 * channel) & 255) * 257;
          },
          storage);
    } finally {
      var unused = renderer.forget(texture);
    }
  }

  private int[] draw(Texture texture, TextureView.Channel channel, int width, int height)
      throws IOException {
    TextureView.Layout flat = TextureView.Layout.FLAT;
    try {
      return renderer
          .picture(
              new TextureView(
                  texture,
                  flat,
                  TextureView.fit(texture, flat, width, height),
                  channel,
                  0,
                  0,
                  Backdrop.TRANSPARENT),
              width,
              height)
          .get()
          .argb();
    } catch (ExecutionException e) {
      throw new IOException(
          "It needs OpenGL to be decoded: "
              + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private static int thirdOfNormal(int pixel) {
    double x = (pixel >> 16 & 255) / 127.5 - 1;
    double y = (pixel >> 8 & 255) / 127.5 - 1;
    return (int) ((Math.sqrt(Math.max(0, 1 - x * x - y * y)) + 1) / 2 * Bitmap.FULL);
  }
}
