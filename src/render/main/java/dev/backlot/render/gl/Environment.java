package dev.backlot.render.gl;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL33C.GL_COLOR_ATTACHMENT0;
import static org.lwjgl.opengl.GL33C.GL_DRAW_FRAMEBUFFER_BINDING;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_HALF_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_RGBA16F;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_CUBE_MAP;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_CUBE_MAP_POSITIVE_X;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MAX_LEVEL;
import static org.lwjgl.opengl.GL33C.GL_VIEWPORT;
import static org.lwjgl.opengl.GL33C.glBindFramebuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glDeleteFramebuffers;
import static org.lwjgl.opengl.GL33C.glDeleteTextures;
import static org.lwjgl.opengl.GL33C.glFramebufferTexture2D;
import static org.lwjgl.opengl.GL33C.glGenFramebuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGenerateMipmap;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glGetIntegerv;
import static org.lwjgl.opengl.GL33C.glTexParameteri;
import static org.lwjgl.opengl.GL33C.glViewport;

import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.TextureBinding.Wrap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A panorama, a cube map or a built-in sky, filtered into the two cube maps that image-based
 * lighting reads.
 */
public final class Environment {
  private static final int SIDE = 256;
  private static final int SPECULAR_LEVELS = 5;
  private static final int DIFFUSE_SIDE = 16;
  private static final Sampler CLAMPED = new Sampler(Wrap.CLAMP, Wrap.CLAMP, true, true, true);
  private static final Sampler AROUND = new Sampler(Wrap.REPEAT, Wrap.CLAMP, true, true, true);

  static final GpuUsage USAGE =
      new GpuUsage(2, 6L * 8 * (SIDE * SIDE * 4 / 3 + DIFFUSE_SIDE * DIFFUSE_SIDE));

  private final Gpu gpu;
  private final int specular = cube(SIDE, SPECULAR_LEVELS);
  private final int diffuse = cube(DIFFUSE_SIDE, 1);

  private final List<String> kind;
  private final @Nullable GpuTexture source;
  private final KeyLight key;

  Environment(Gpu gpu, List<String> kind, @Nullable GpuTexture source) {
    this.gpu = gpu;
    this.kind = kind;
    this.source = source;
    int previous = glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING);
    int[] viewport = new int[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    int framebuffer = glGenFramebuffers();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    int radiance = cube(SIDE, Integer.numberOfTrailingZeros(SIDE) + 1);

    Program copy = useSource("filter", List.of("COPY"), 4.0 * SIDE);
    fill(copy, radiance, 0, SIDE);
    fill(copy, specular, 0, SIDE);
    gpu.bind(0, GL_TEXTURE_CUBE_MAP, radiance, CLAMPED);
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    key = KeyLight.ofBoundCube(Integer.numberOfTrailingZeros(SIDE / DIFFUSE_SIDE), DIFFUSE_SIDE);

    Program glossy = gpu.use("square", "filter", List.of("SPECULAR"));
    glossy.set("uSide", SIDE);
    for (int level = 1; level < SPECULAR_LEVELS; level++) {
      glossy.set("uRoughness", level / (SPECULAR_LEVELS - 1.0));
      glossy.setInt("uSamples", 24 << level);
      fill(glossy, specular, level, SIDE >> level);
    }
    Program matt = gpu.use("square", "filter", List.of("DIFFUSE"));
    matt.set("uSide", SIDE);
    matt.setInt("uSamples", 512);
    fill(matt, diffuse, 0, DIFFUSE_SIDE);

    glDeleteTextures(radiance);
    glDeleteFramebuffers(framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, previous);
    glViewport(0, 0, viewport[2], viewport[3]);
  }

  /** Uses a shader that reads the unfiltered sky through sky.glsl. */
  public Program useSource(String fragment, List<String> defines, double pixelsAround) {
    Program program =
        gpu.use("square", fragment, Stream.concat(defines.stream(), kind.stream()).toList());
    if (source != null) {
      bindSource(gpu, program, source, pixelsAround);
    }
    return program;
  }

  public KeyLight key() {
    return key;
  }

  /** Returns the macro by which sky.glsl knows how a texture is laid out. */
  public static String kind(GpuTexture source) {
    return source.cube ? "CUBE" : "PANORAMA";
  }

  /** Binds a texture for sky.glsl, with the mip that suits so many pixels in a full turn. */
  public static void bindSource(Gpu gpu, Program program, GpuTexture source, double pixelsAround) {
    source.bind(gpu, 0, source.cube ? CLAMPED : AROUND);
    double texelsAround = source.cube ? 4.0 * source.width : source.width;
    program.set("uSkyLevel", Math.max(0, Math.log(texelsAround / pixelsAround) / Math.log(2)));
    program.set("uSkySrgb", source.format.hdr() ? 0 : 1);
  }

  private static int cube(int side, int levels) {
    int id = glGenTextures();
    glBindTexture(GL_TEXTURE_CUBE_MAP, id);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, levels - 1);
    for (int level = 0; level < levels; level++) {
      for (int face = 0; face < 6; face++) {
        int target = GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
        int size = side >> level;
        nglTexImage2D(target, level, GL_RGBA16F, size, size, 0, GL_RGBA, GL_HALF_FLOAT, 0);
      }
    }
    return id;
  }

  private void fill(Program program, int cube, int level, int side) {
    glViewport(0, 0, side, side);
    for (int face = 0; face < 6; face++) {
      glFramebufferTexture2D(
          GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube, level);
      program.setInt("uFace", face);
      gpu.drawSquare();
    }
  }

  /** Binds both cube maps for surroundings.glsl. */
  public void bind(Program program) {
    gpu.bind(TextureUnit.SPECULAR_LIGHT.index(), GL_TEXTURE_CUBE_MAP, specular, CLAMPED);
    gpu.bind(TextureUnit.DIFFUSE_LIGHT.index(), GL_TEXTURE_CUBE_MAP, diffuse, CLAMPED);
    program.setInt("uSpecularLight", TextureUnit.SPECULAR_LIGHT.index());
    program.setInt("uDiffuseLight", TextureUnit.DIFFUSE_LIGHT.index());
    program.set("uRoughestLevel", SPECULAR_LEVELS - 1);
  }

  void delete() {
    glDeleteTextures(specular);
    glDeleteTextures(diffuse);
  }
}
