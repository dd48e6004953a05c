package dev.backlot.importer.image;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture.Level;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What a DDS or KTX header says is to be done to its texels before they mean what they should.
 *
 * @param swizzle where red, green, blue and alpha come from: four of r, g, b, a, 0 and 1
 */
record Corrections(String swizzle, boolean premultiplied) {
  static final String UNCHANGED = "rgba";

  static Corrections of(String swizzle, boolean opaque, boolean premultiplied) {
    String valid = swizzle.matches("[rgba01]{4}") ? swizzle : UNCHANGED;
    return new Corrections(opaque ? valid.replace('a', '1') : valid, premultiplied);
  }

  boolean areNone() {
    return swizzle.equals(UNCHANGED) && !premultiplied;
  }

  /** Blocks stay compressed unless a texel would change. */
  DecodedImage apply(Decoding decoding, DecodedImage picture) throws CompileException {
    PixelFormat format = picture.format();
    if (areNone() || (isPlainWhenOpaque(format) && !Texels.facts(picture).alpha())) {
      return picture;
    }
    if (format.compressed() && !Blocks.reads(format)) {
      decoding
          .job()
          .warn(
              swizzle.startsWith("rgb")
                  ? "The header says that alpha is unused or premultiplied; "
                      + format
                      + " is shown as stored."
                  : "The swizzle " + swizzle + " is not applied to " + format + ".");
      return picture;
    }
    List<Level> levels = new ArrayList<>();
    PixelFormat result = format;
    for (Level level : picture.levels()) {
      List<ByteBuffer> faces = new ArrayList<>();
      for (ByteBuffer face : level.faces()) {
        DecodedImage corrected = correct(decoding, picture, level, Texels.littleEndian(face));
        faces.add(corrected.top().faces().get(0));
        result = corrected.format();
      }
      levels.add(new Level(level.width(), level.height(), faces));
    }
    return new DecodedImage(picture.encoding(), result, picture.space(), levels);
  }

  private boolean isPlainWhenOpaque(PixelFormat format) {
    boolean grey = Texels.isGrey(format) || format.name().startsWith("BC4");
    boolean blueless = format.name().startsWith("BC5");
    return swizzle.matches("rgb[a1]")
        || (grey && swizzle.matches("rrr[a1]"))
        || (blueless && swizzle.matches("rg0[a1]"));
  }

  private DecodedImage correct(
      Decoding decoding, DecodedImage picture, Level level, ByteBuffer face)
      throws CompileException {
    PixelFormat format = picture.format();
    int width = level.width();
    int bits = format.hdr() ? 32 : Texels.isDeep(format) ? 16 : 8;
    Canvas canvas = new Canvas(decoding, width, level.height(), 4, bits);
    float[] row = new float[4 * width];
    float[] texel = {0, 0, 0, 0, 0, 1};
    int[] sources = swizzle.chars().map("rgba01"::indexOf).toArray();
    for (int y = 0; y < level.height(); y++) {
      for (int x = 0; x < width; x++) {
        for (int channel = 0; channel < 4; channel++) {
          texel[channel] =
              format.compressed()
                  ? Blocks.value(face, format, width, x, y, channel)
                  : Texels.value(face, format, y * width + x, channel);
        }
        float alpha = texel[sources[3]];
        row[4 * x + 3] = alpha;
        for (int channel = 0; channel < 3; channel++) {
          row[4 * x + channel] = divide(texel[sources[channel]], alpha, picture.space());
        }
      }
      canvas.setRow(y, row, 4);
    }
    return canvas.picture(picture.encoding());
  }

  /** An sRGB format's colour was multiplied before it was encoded. */
  private float divide(float colour, float alpha, DecodedImage.Space space) {
    if (!premultiplied || alpha <= 0 || alpha >= 1) {
      return colour;
    }
    return space == DecodedImage.Space.SRGB
        ? (float) Srgb.fromLinear(Srgb.toLinear(colour) / alpha)
        : colour / alpha;
  }
}
