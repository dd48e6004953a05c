package dev.backlot.render.scene;

import dev.backlot.format.Texture;
import java.util.Optional;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/**
 * One texture, laid flat or seen as a sky.
 *
 * @param level the mip
 * @param exposure in stops
 */
public record TextureView(
    Texture texture,
    Layout layout,
    Window window,
    Channel channel,
    int level,
    double exposure,
    Backdrop backdrop)
    implements RenderScene {

  /** The face at each cell of a cube map's cross, row by row, or -1. */
  private static final int[] CROSS = {-1, 2, -1, -1, 1, 4, 0, 5, -1, 3, -1, -1};

  /** How the texture is spread out. */
  public enum Layout {
    /** The image once, or a cube map's faces as a cross. */
    FLAT,
    /** The image three times each way. A cube map stays a cross. */
    TILED,
    /** A cube map or a panorama from inside. */
    SKY
  }

  /** What is shown of each texel. */
  public enum Channel {
    /** Colour, over a checkerboard where it is not opaque. */
    RGBA,
    RGB,
    RED,
    GREEN,
    BLUE,
    ALPHA
  }

  /**
   * What is in view.
   *
   * @param x the middle of the picture, in texels of the largest mip from the middle of the layout;
   *     for a sky, the yaw in radians
   * @param y likewise, downwards; for a sky, the pitch
   * @param zoom pixels to a texel; for a sky, 1 over the tangent of half the field of view
   */
  public record Window(double x, double y, double zoom) {}

  /** A texel of the mip that is shown. */
  public record Texel(int level, int face, int x, int y) {}

  /** Returns the window in which a texture's layout just fits a picture. */
  public static Window fit(Texture texture, Layout layout, int width, int height) {
    double across = (double) width / cellWidth(texture) / columns(texture, layout);
    double down = (double) height / cellHeight(texture) / rows(texture, layout);
    return new Window(0, 0, layout == Layout.SKY ? 1.4 : Math.min(across, down));
  }

  /** Returns the texel that lies so many pixels right of and below the picture's middle. */
  public Optional<Texel> texelAt(double right, double down) {
    int columns = columns(texture, layout);
    int rows = rows(texture, layout);
    double u = (window.x + right / window.zoom) / cellWidth(texture) + columns / 2.0;
    double v = (window.y + down / window.zoom) / cellHeight(texture) + rows / 2.0;
    if (layout == Layout.SKY || u < 0 || v < 0 || u >= columns || v >= rows) {
      return Optional.empty();
    }
    int face = isCube(texture) ? CROSS[columns * (int) v + (int) u] : 0;
    Texture.Level mip = texture.levels().get(level);
    Vector3d stored = toStored(texture).transform(new Vector3d(u % 1, v % 1, 1));
    int x = Math.min(mip.width() - 1, (int) (stored.x * mip.width()));
    int y = Math.min(mip.height() - 1, (int) (stored.y * mip.height()));
    return face < 0 ? Optional.empty() : Optional.of(new Texel(level, face, x, y));
  }

  /** Returns the way from u, v and 1 in the upright image to u and v in the stored one. */
  public static Matrix3d toStored(Texture texture) {
    int exif = texture.facts().orientation();
    int flipX = exif == 2 || exif == 3 || exif == 7 || exif == 8 ? 1 : 0;
    int flipY = exif == 3 || exif == 4 || exif == 6 || exif == 7 ? 1 : 0;
    Matrix3d flips = new Matrix3d(1 - 2 * flipX, 0, 0, 0, 1 - 2 * flipY, 0, flipX, flipY, 1);
    return texture.facts().sideways() ? flips.mul(new Matrix3d(0, 1, 0, 1, 0, 0, 0, 0, 1)) : flips;
  }

  /** Returns the width of the largest mip when it is upright. */
  public static int cellWidth(Texture texture) {
    Texture.Level top = texture.levels().get(0);
    return texture.facts().sideways() ? top.height() : top.width();
  }

  /** Returns the height of the largest mip when it is upright. */
  public static int cellHeight(Texture texture) {
    Texture.Level top = texture.levels().get(0);
    return texture.facts().sideways() ? top.width() : top.height();
  }

  /** Returns whether a texture has six faces. */
  public static boolean isCube(Texture texture) {
    return texture.levels().get(0).faces().size() == 6;
  }

  public static int columns(Texture texture, Layout layout) {
    return isCube(texture) ? 4 : rows(texture, layout);
  }

  public static int rows(Texture texture, Layout layout) {
    return isCube(texture) || layout == Layout.TILED ? 3 : 1;
  }
}
