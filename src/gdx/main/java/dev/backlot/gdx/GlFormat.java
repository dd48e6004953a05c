package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import dev.backlot.format.PixelFormat;

/**
 * How OpenGL is told of a pixel format. None is sRGB, because libGDX's shaders light colours as
 * they are stored.
 *
 * @param layout 0 for blocks
 * @param extension empty unless desktop OpenGL 3 may lack the format
 */
record GlFormat(int internal, int layout, int type, boolean redIsGrey, String extension) {
  private static final String S3TC = "GL_EXT_texture_compression_s3tc";
  private static final String BPTC = "GL_ARB_texture_compression_bptc";

  // libGDX names only what OpenGL ES has.
  private static final int RGBA16 = 0x805B;
  private static final int R16 = 0x822A;
  private static final int DXT1 = 0x83F1;
  private static final int DXT3 = 0x83F2;
  private static final int DXT5 = 0x83F3;
  private static final int RGTC1 = 0x8DBB;
  private static final int SIGNED_RGTC1 = 0x8DBC;
  private static final int RGTC2 = 0x8DBD;
  private static final int SIGNED_RGTC2 = 0x8DBE;
  private static final int BPTC_UNORM = 0x8E8C;
  private static final int BPTC_SIGNED_FLOAT = 0x8E8E;
  private static final int BPTC_UNSIGNED_FLOAT = 0x8E8F;

  static GlFormat of(PixelFormat format) {
    return switch (format) {
      case GREY8 -> grey(GL30.GL_R8, GL20.GL_UNSIGNED_BYTE);
      case GREY16 -> grey(R16, GL20.GL_UNSIGNED_SHORT);
      case RGBA8 -> colour(GL30.GL_RGBA8, GL20.GL_UNSIGNED_BYTE);
      case RGBA16 -> colour(RGBA16, GL20.GL_UNSIGNED_SHORT);
      case RGBA16F -> colour(GL30.GL_RGBA16F, GL30.GL_HALF_FLOAT);
      case RGBA32F -> colour(GL30.GL_RGBA32F, GL20.GL_FLOAT);
      case BC1 -> blocks(DXT1, S3TC);
      case BC2 -> blocks(DXT3, S3TC);
      case BC3 -> blocks(DXT5, S3TC);
      case BC4 -> new GlFormat(RGTC1, 0, 0, true, "");
      case BC4_SIGNED -> new GlFormat(SIGNED_RGTC1, 0, 0, true, "");
      case BC5 -> blocks(RGTC2, "");
      case BC5_SIGNED -> blocks(SIGNED_RGTC2, "");
      case BC6H -> blocks(BPTC_UNSIGNED_FLOAT, BPTC);
      case BC6H_SIGNED -> blocks(BPTC_SIGNED_FLOAT, BPTC);
      case BC7 -> blocks(BPTC_UNORM, BPTC);
    };
  }

  /** A core profile has no luminance, and an older context may have no swizzle. */
  private static GlFormat grey(int red, int type) {
    return Gdx.gl30 == null
        ? new GlFormat(GL20.GL_LUMINANCE, GL20.GL_LUMINANCE, type, false, "")
        : new GlFormat(red, GL30.GL_RED, type, true, "");
  }

  private static GlFormat colour(int internal, int type) {
    return new GlFormat(internal, GL20.GL_RGBA, type, false, "");
  }

  private static GlFormat blocks(int internal, String extension) {
    return new GlFormat(internal, 0, 0, false, extension);
  }
}
