package dev.backlot.gdx.pbr;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Cubemap;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import com.badlogic.gdx.graphics.GLTexture;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.utils.BufferUtils;
import com.badlogic.gdx.utils.Disposable;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A panorama or a cube map, filtered into the two cube maps that the shader is lit by, with the
 * renderer's sizes and counts.
 */
final class Surroundings implements Disposable {
  static final int SPECULAR_LEVELS = 5;

  private static final int SIDE = 256;
  private static final int DIFFUSE_SIDE = 16;
  private static final int SEAMLESS = 0x884F;

  final int specular = cube(SIDE, SPECULAR_LEVELS);
  final int diffuse = cube(DIFFUSE_SIDE, 1);

  private final Mesh square =
      new Mesh(
          true,
          4,
          0,
          new VertexAttribute(
              VertexAttributes.Usage.Position, 2, ShaderProgram.POSITION_ATTRIBUTE));

  Surroundings(GLTexture sky, boolean srgb) {
    GL20 gl = Gdx.gl;
    IntBuffer was = BufferUtils.newIntBuffer(20);
    gl.glGetIntegerv(GL20.GL_FRAMEBUFFER_BINDING, was);
    int before = was.get(0);
    gl.glGetIntegerv(GL20.GL_VIEWPORT, was);
    int framebuffer = gl.glGenFramebuffer();
    int radiance = cube(SIDE, Integer.numberOfTrailingZeros(SIDE) + 1);
    gl.glBindFramebuffer(GL20.GL_FRAMEBUFFER, framebuffer);
    IntStream.of(GL20.GL_BLEND, GL20.GL_CULL_FACE, GL20.GL_DEPTH_TEST).forEach(gl::glDisable);
    gl.glEnable(SEAMLESS);
    square.setVertices(new float[] {-1, -1, 1, -1, -1, 1, 1, 1});

    ShaderProgram copy = filter("COPY", sky instanceof Cubemap ? "CUBE" : "PANORAMA");
    sky.bind(0);
    copy.setUniformf(
        "uSkyLevel",
        (float)
            Math.max(
                0,
                Math.log(sky.getWidth() / (sky instanceof Cubemap ? 1.0 : 4.0) / SIDE)
                    / Math.log(2)));
    copy.setUniformf("uSkySrgb", srgb ? 1 : 0);
    fill(copy, radiance, 0, SIDE);
    fill(copy, specular, 0, SIDE);
    gl.glBindTexture(GL20.GL_TEXTURE_CUBE_MAP, radiance);
    gl.glGenerateMipmap(GL20.GL_TEXTURE_CUBE_MAP);
    ShaderProgram glossy = filter("SPECULAR");
    glossy.setUniformf("uSide", SIDE);
    for (int level = 1; level < SPECULAR_LEVELS; level++) {
      glossy.setUniformf("uRoughness", level / (SPECULAR_LEVELS - 1f));
      glossy.setUniformi("uSamples", 24 << level);
      fill(glossy, specular, level, SIDE >> level);
    }
    ShaderProgram matt = filter("DIFFUSE");
    matt.setUniformf("uSide", SIDE);
    matt.setUniformi("uSamples", 512);
    fill(matt, diffuse, 0, DIFFUSE_SIDE);

    List.of(copy, glossy, matt, square).forEach(Disposable::dispose);
    gl.glDeleteTexture(radiance);
    gl.glBindFramebuffer(GL20.GL_FRAMEBUFFER, before);
    gl.glDeleteFramebuffer(framebuffer);
    gl.glViewport(was.get(0), was.get(1), was.get(2), was.get(3));
  }

  private static ShaderProgram filter(String... defines) {
    ShaderProgram program = Glsl.program("face.vert", "filter.frag", List.of(defines));
    program.bind();
    return program;
  }

  private static int cube(int side, int levels) {
    int cube = Gdx.gl.glGenTexture();
    Gdx.gl.glBindTexture(GL20.GL_TEXTURE_CUBE_MAP, cube);
    Gdx.gl.glTexParameteri(GL20.GL_TEXTURE_CUBE_MAP, GL30.GL_TEXTURE_MAX_LEVEL, levels - 1);
    Gdx.gl.glTexParameteri(
        GL20.GL_TEXTURE_CUBE_MAP, GL20.GL_TEXTURE_MIN_FILTER, GL20.GL_LINEAR_MIPMAP_LINEAR);
    for (int image = 0; image < 6 * levels; image++) {
      int level = image / 6;
      Gdx.gl.glTexImage2D(
          GL20.GL_TEXTURE_CUBE_MAP_POSITIVE_X + image % 6,
          level,
          GL30.GL_RGBA16F,
          side >> level,
          side >> level,
          0,
          GL20.GL_RGBA,
          GL30.GL_HALF_FLOAT,
          null);
    }
    return cube;
  }

  private void fill(ShaderProgram program, int cube, int level, int side) {
    Gdx.gl.glViewport(0, 0, side, side);
    for (int face = 0; face < 6; face++) {
      Gdx.gl.glFramebufferTexture2D(
          GL20.GL_FRAMEBUFFER,
          GL20.GL_COLOR_ATTACHMENT0,
          GL20.GL_TEXTURE_CUBE_MAP_POSITIVE_X + face,
          cube,
          level);
      program.setUniformi("uFace", face);
      square.render(program, GL20.GL_TRIANGLE_STRIP);
    }
  }

  @Override
  public void dispose() {
    Gdx.gl.glDeleteTexture(specular);
    Gdx.gl.glDeleteTexture(diffuse);
  }
}
