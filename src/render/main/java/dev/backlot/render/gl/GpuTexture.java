package dev.backlot.render.gl;

import static org.lwjgl.opengl.ARBTextureCompressionBPTC.*;
import static org.lwjgl.opengl.EXTTextureCompressionS3TC.*;
import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL33C.GL_COMPRESSED_RED_RGTC1;
import static org.lwjgl.opengl.GL33C.GL_COMPRESSED_RG_RGTC2;
import static org.lwjgl.opengl.GL33C.GL_COMPRESSED_SIGNED_RED_RGTC1;
import static org.lwjgl.opengl.GL33C.GL_COMPRESSED_SIGNED_RG_RGTC2;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_HALF_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_MAX_CUBE_MAP_TEXTURE_SIZE;
import static org.lwjgl.opengl.GL33C.GL_MAX_TEXTURE_SIZE;
import static org.lwjgl.opengl.GL33C.GL_NONE;
import static org.lwjgl.opengl.GL33C.GL_NO_ERROR;
import static org.lwjgl.opengl.GL33C.GL_ONE;
import static org.lwjgl.opengl.GL33C.GL_OUT_OF_MEMORY;
import static org.lwjgl.opengl.GL33C.GL_PACK_ROW_LENGTH;
import static org.lwjgl.opengl.GL33C.GL_R16;
import static org.lwjgl.opengl.GL33C.GL_R8;
import static org.lwjgl.opengl.GL33C.GL_RED;
import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_RGBA16;
import static org.lwjgl.opengl.GL33C.GL_RGBA16F;
import static org.lwjgl.opengl.GL33C.GL_RGBA32F;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;
import static org.lwjgl.opengl.GL33C.GL_SRGB8_ALPHA8;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_CUBE_MAP;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_CUBE_MAP_POSITIVE_X;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MAX_LEVEL;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_SWIZZLE_RGBA;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_SHORT;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glDeleteTextures;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGetError;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glGetTexImage;
import static org.lwjgl.opengl.GL33C.glPixelStorei;
import static org.lwjgl.opengl.GL33C.glTexParameteri;
import static org.lwjgl.opengl.GL33C.glTexParameteriv;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.Vec4;
import dev.backlot.render.scene.RenderException;
import dev.backlot.render.scene.TextureView;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.ARBTextureCompressionBPTC;
import org.lwjgl.opengl.EXTTextureSRGB;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.MemoryUtil;

/**
 * A texture on the GPU, from its largest mip that fits. One copy serves every use: it is read as it
 * is stored, unless a sampler asks for sRGB to be decoded.
 */
public final class GpuTexture implements GpuCache.Copy {
  public final PixelFormat format;
  public final boolean cube;

  /** How many mips were too large for the GPU. */
  public final int skipped;

  /** The width of the largest mip that the GPU has. */
  final int width;

  /** Whether a sampler can decode it, and so filter light and not stored values. */
  public final boolean decodable;

  private final int id = glGenTextures();
  private long bytes;
  private @Nullable Environment environment;

  GpuTexture(Texture texture) {
    format = texture.format();
    cube = TextureView.isCube(texture);
    decodable = GL.getCapabilities().GL_EXT_texture_sRGB_decode && srgbFormat(format) != GL_NONE;
    glBindTexture(target(), id);
    int limit = glGetInteger(cube ? GL_MAX_CUBE_MAP_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE);
    List<Texture.Level> levels = texture.levels();
    int first = 0;
    int error = GL_OUT_OF_MEMORY;
    for (; first < levels.size(); first++) {
      Texture.Level level = levels.get(first);
      if (Math.max(level.width(), level.height()) <= limit) {
        error = upload(levels.subList(first, levels.size()));
        if (error != GL_OUT_OF_MEMORY) {
          break;
        }
      }
    }
    if (error != GL_NO_ERROR) {
      delete();
      throw new RenderException(
          error == GL_OUT_OF_MEMORY
              ? "The texture is too large for this GPU, and has no mip that fits."
              : "This GPU's driver cannot show " + format + " textures.");
    }
    skipped = first;
    width = levels.get(first).width();
    if (isGrey(format)) {
      glTexParameteriv(
          target(), GL_TEXTURE_SWIZZLE_RGBA, new int[] {GL_RED, GL_RED, GL_RED, GL_ONE});
    }
  }

  private int upload(List<Texture.Level> levels) {
    bytes = 0;
    glTexParameteri(target(), GL_TEXTURE_MAX_LEVEL, levels.size() - 1);
    for (int mip = 0; mip < levels.size(); mip++) {
      Texture.Level level = levels.get(mip);
      for (int face = 0; face < level.faces().size(); face++) {
        int target = cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
        long address = MemoryUtil.memAddress0(level.faces().get(face));
        image(target, mip, format, decodable, level.width(), level.height(), address);
        bytes +=
            (Bptc.isNeededFor(format) ? Bptc.decoded(format) : format)
                .bytes(level.width(), level.height());
      }
    }
    return glGetError();
  }

  private static void image(
      int target, int mip, PixelFormat format, boolean srgb, int width, int height, long address) {
    int internal = srgb ? srgbFormat(format) : internalFormat(format);
    if (Bptc.isNeededFor(format)) {
      Bptc.image(target, mip, format, srgb, width, height, address);
    } else if (format.compressed()) {
      int size = (int) format.bytes(width, height);
      nglCompressedTexImage2D(target, mip, internal, width, height, 0, size, address);
    } else {
      int type =
          switch (format) {
            case GREY16, RGBA16 -> GL_UNSIGNED_SHORT;
            case RGBA16F -> GL_HALF_FLOAT;
            case RGBA32F -> GL_FLOAT;
            default -> GL_UNSIGNED_BYTE;
          };
      int layout = isGrey(format) ? GL_RED : GL_RGBA;
      nglTexImage2D(target, mip, internal, width, height, 0, layout, type, address);
    }
  }

  private static int internalFormat(PixelFormat format) {
    return switch (format) {
      case GREY8 -> GL_R8;
      case GREY16 -> GL_R16;
      case RGBA8 -> GL_RGBA8;
      case RGBA16 -> GL_RGBA16;
      case RGBA16F -> GL_RGBA16F;
      case RGBA32F -> GL_RGBA32F;
      case BC1 -> GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
      case BC2 -> GL_COMPRESSED_RGBA_S3TC_DXT3_EXT;
      case BC3 -> GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
      case BC4 -> GL_COMPRESSED_RED_RGTC1;
      case BC4_SIGNED -> GL_COMPRESSED_SIGNED_RED_RGTC1;
      case BC5 -> GL_COMPRESSED_RG_RGTC2;
      case BC5_SIGNED -> GL_COMPRESSED_SIGNED_RG_RGTC2;
      case BC6H -> GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT_ARB;
      case BC6H_SIGNED -> GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT_ARB;
      case BC7 -> GL_COMPRESSED_RGBA_BPTC_UNORM_ARB;
    };
  }

  private static int srgbFormat(PixelFormat format) {
    return switch (format) {
      case RGBA8 -> GL_SRGB8_ALPHA8;
      case BC1 -> EXTTextureSRGB.GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT;
      case BC2 -> EXTTextureSRGB.GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT;
      case BC3 -> EXTTextureSRGB.GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT;
      case BC7 -> ARBTextureCompressionBPTC.GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM_ARB;
      default -> GL_NONE;
    };
  }

  public static boolean isGrey(PixelFormat format) {
    return switch (format) {
      case GREY8, GREY16, BC4, BC4_SIGNED -> true;
      default -> false;
    };
  }

  /** Has the driver decode the one texel or block, so this works at any size and in any format. */
  public static Vec4 value(Texture texture, TextureView.Texel texel) {
    PixelFormat format = texture.format();
    Texture.Level level = texture.levels().get(texel.level());
    int side = format.compressed() ? 4 : 1;
    int x = Objects.checkIndex(texel.x(), level.width());
    int y = Objects.checkIndex(texel.y(), level.height());
    long offset = format.bytes(level.width(), y - y % side) + format.bytes(x - x % side, 1);
    float[] values = values(format, level.faces().get(texel.face()), offset, side, side);
    int at = 4 * (y % side * side + x % side);
    return new Vec4(values[at], values[at + 1], values[at + 2], values[at + 3]);
  }

  /** Has the driver decode the image that starts at an offset, to four floats a texel. */
  public static float[] values(
      PixelFormat format, ByteBuffer texels, long offset, int width, int height) {
    int block = glGenTextures();
    glBindTexture(GL_TEXTURE_2D, block);
    image(GL_TEXTURE_2D, 0, format, false, width, height, MemoryUtil.memAddress0(texels) + offset);
    float[] values = new float[4 * width * height];
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, values);
    glDeleteTextures(block);
    for (int at = isGrey(format) ? 0 : values.length; at < values.length; at += 4) {
      Arrays.fill(values, at + 1, at + 3, values[at]);
    }
    return values;
  }

  private int target() {
    return cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
  }

  public void bind(Gpu gpu, int unit, Sampler sampler) {
    bind(gpu, unit, sampler, false);
  }

  public void bind(Gpu gpu, int unit, Sampler sampler, boolean decoded) {
    gpu.bind(unit, target(), id, sampler, decoded);
  }

  /** Returns whether values run from -1 to 1, where other integer formats run from 0. */
  public boolean signed() {
    return format == PixelFormat.BC4_SIGNED || format == PixelFormat.BC5_SIGNED;
  }

  /** Returns whether there is no blue, so that a normal's z must be worked out. */
  public boolean twoChannels() {
    return format == PixelFormat.BC5 || format == PixelFormat.BC5_SIGNED;
  }

  /** Returns this texture filtered for lighting, which binds another framebuffer at first. */
  public Environment environment(Gpu gpu) {
    if (environment == null) {
      environment = gpu.setUp(() -> new Environment(gpu, List.of(Environment.kind(this)), this));
    }
    return environment;
  }

  @Override
  public GpuUsage usage() {
    GpuUsage own = new GpuUsage(1, bytes);
    return environment == null ? own : own.plus(Environment.USAGE);
  }

  @Override
  public void delete() {
    glDeleteTextures(id);
    if (environment != null) {
      environment.delete();
    }
  }
}
