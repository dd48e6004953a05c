package dev.backlot.render.gl;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL33C.GL_CLAMP_TO_EDGE;
import static org.lwjgl.opengl.GL33C.GL_COMPARE_REF_TO_TEXTURE;
import static org.lwjgl.opengl.GL33C.GL_CONTEXT_FLAGS;
import static org.lwjgl.opengl.GL33C.GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT;
import static org.lwjgl.opengl.GL33C.GL_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_LINEAR_MIPMAP_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_MAX_TEXTURE_IMAGE_UNITS;
import static org.lwjgl.opengl.GL33C.GL_MIRRORED_REPEAT;
import static org.lwjgl.opengl.GL33C.GL_NEAREST;
import static org.lwjgl.opengl.GL33C.GL_NEAREST_MIPMAP_NEAREST;
import static org.lwjgl.opengl.GL33C.GL_ONE;
import static org.lwjgl.opengl.GL33C.GL_ONE_MINUS_SRC_ALPHA;
import static org.lwjgl.opengl.GL33C.GL_RENDERER;
import static org.lwjgl.opengl.GL33C.GL_REPEAT;
import static org.lwjgl.opengl.GL33C.GL_SRC_ALPHA;
import static org.lwjgl.opengl.GL33C.GL_SYNC_GPU_COMMANDS_COMPLETE;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE0;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_COMPARE_MODE;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MAG_FILTER;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MIN_FILTER;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_WRAP_S;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_WRAP_T;
import static org.lwjgl.opengl.GL33C.GL_TRIANGLE_STRIP;
import static org.lwjgl.opengl.GL33C.GL_UNPACK_ALIGNMENT;
import static org.lwjgl.opengl.GL33C.glActiveTexture;
import static org.lwjgl.opengl.GL33C.glBindSampler;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glBlendFuncSeparate;
import static org.lwjgl.opengl.GL33C.glClientWaitSync;
import static org.lwjgl.opengl.GL33C.glDeleteSync;
import static org.lwjgl.opengl.GL33C.glDrawArrays;
import static org.lwjgl.opengl.GL33C.glFenceSync;
import static org.lwjgl.opengl.GL33C.glFlush;
import static org.lwjgl.opengl.GL33C.glGenSamplers;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glGetString;
import static org.lwjgl.opengl.GL33C.glLineWidth;
import static org.lwjgl.opengl.GL33C.glPixelStorei;
import static org.lwjgl.opengl.GL33C.glSamplerParameteri;

import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.TextureBinding.Wrap;
import dev.backlot.render.scene.Sky;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.lwjgl.opengl.EXTTextureSRGBDecode;
import org.lwjgl.opengl.GL;

/** What all drawing shares: programs, samplers and the copies of assets. */
public final class Gpu {
  public final String driver = String.valueOf(glGetString(GL_RENDERER));
  public final GpuCache cache = new GpuCache(this);

  /**
   * Whether the CPU does the drawing, which makes fine shadows and many layers of blending too
   * slow.
   */
  public final boolean software = isSoftware(driver);

  /** How many textures one surface can read: 16 at least. */
  public final int textureUnits = glGetInteger(GL_MAX_TEXTURE_IMAGE_UNITS);

  private final Map<String, Program> programs = new HashMap<>();
  private final Map<Sampler, Integer> samplers = new HashMap<>();
  private final Map<Sampler, Integer> decoders = new HashMap<>();
  private final Map<Sky, Environment> skies = new EnumMap<>(Sky.class);
  private final int comparing =
      createSampler(new Sampler(Wrap.CLAMP, Wrap.CLAMP, true, true, false), false);
  private final int noVertices = glGenVertexArrays();
  private long setUps;
  private long queued;
  private long fence;

  public Gpu() {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glSamplerParameteri(comparing, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }

  /** Uses the variant of a program that has these macros defined, compiled on first use. */
  public Program use(String vertex, String fragment, List<String> defines) {
    Program program =
        programs.computeIfAbsent(
            vertex + fragment + defines,
            key -> setUp(() -> new Program(vertex, fragment, defines)));
    program.use();
    return program;
  }

  /** Does work that happens only once, and counts it. */
  <T> T setUp(Supplier<T> work) {
    setUps++;
    return work.get();
  }

  public long setUps() {
    return setUps;
  }

  /**
   * Is told of each draw call. A software driver keeps every triangle that it has not yet
   * rasterized, some 200 bytes of it, so it is never let more than two batches ahead.
   */
  void drew(int indices) {
    queued += indices;
    if (software && queued >= GpuPrimitive.BATCH) {
      queued = 0;
      long previous = fence;
      fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
      glFlush();
      if (previous != 0) {
        glClientWaitSync(previous, 0, Long.MAX_VALUE);
        glDeleteSync(previous);
      }
    }
  }

  /** Draws a square from -1 to 1, whose corners the vertex shader makes. */
  public void drawSquare() {
    drawMade(GL_TRIANGLE_STRIP, 4);
  }

  /** Draws vertices that the vertex shader makes from their numbers. */
  public void drawMade(int mode, int count) {
    glBindVertexArray(noVertices);
    glDrawArrays(mode, 0, count);
  }

  void bind(int unit, int target, int texture, Sampler sampler) {
    bind(unit, target, texture, sampler, false);
  }

  void bind(int unit, int target, int texture, Sampler sampler, boolean decoded) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glBindSampler(
        unit,
        (decoded ? decoders : samplers)
            .computeIfAbsent(sampler, key -> createSampler(key, decoded)));
  }

  void bindCompared(int unit, int depthTexture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, depthTexture);
    glBindSampler(unit, comparing);
  }

  /** Returns a built-in sky, filtered for lighting. */
  public Environment environment(Sky sky) {
    return skies.computeIfAbsent(
        sky, key -> setUp(() -> new Environment(this, List.of("BUILT_IN", "SKY_" + sky), null)));
  }

  /**
   * Anisotropic filtering is left off: each driver does it its own way, and pictures are shared.
   */
  private int createSampler(Sampler sampler, boolean decoded) {
    int id = glGenSamplers();
    if (!decoded && GL.getCapabilities().GL_EXT_texture_sRGB_decode) {
      glSamplerParameteri(
          id,
          EXTTextureSRGBDecode.GL_TEXTURE_SRGB_DECODE_EXT,
          EXTTextureSRGBDecode.GL_SKIP_DECODE_EXT);
    }
    glSamplerParameteri(id, GL_TEXTURE_WRAP_S, wrap(sampler.wrapU()));
    glSamplerParameteri(id, GL_TEXTURE_WRAP_T, wrap(sampler.wrapV()));
    glSamplerParameteri(
        id, GL_TEXTURE_MAG_FILTER, sampler.smoothMagnify() ? GL_LINEAR : GL_NEAREST);
    int smooth = sampler.mipmaps() ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR;
    int sharp = sampler.mipmaps() ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST;
    glSamplerParameteri(id, GL_TEXTURE_MIN_FILTER, sampler.smoothMinify() ? smooth : sharp);
    return id;
  }

  private static int wrap(Wrap wrap) {
    return switch (wrap) {
      case REPEAT -> GL_REPEAT;
      case CLAMP -> GL_CLAMP_TO_EDGE;
      case MIRROR -> GL_MIRRORED_REPEAT;
    };
  }

  /**
   * Sets the width of lines. A forward-compatible context, such as macOS gives, has only thin ones.
   */
  public void lineWidth(float pixels) {
    boolean thin = (glGetInteger(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0;
    glLineWidth(thin ? 1 : pixels);
  }

  /**
   * Knows Mesa's, Apple's, Microsoft's and Google's software renderers by the names they report.
   */
  public static boolean isSoftware(String driver) {
    return Stream.of(
            "llvmpipe",
            "softpipe",
            "Apple Software Renderer",
            "Microsoft Basic Render",
            "GDI Generic",
            "SwiftShader")
        .anyMatch(driver::contains);
  }
}
