package dev.backlot.render.gl;

import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_PACK_ROW_LENGTH;
import static org.lwjgl.opengl.GL33C.GL_RGB;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_CUBE_MAP_POSITIVE_X;
import static org.lwjgl.opengl.GL33C.glGetTexImage;
import static org.lwjgl.opengl.GL33C.glPixelStorei;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The brightest part of the surroundings, which casts the shadows.
 *
 * @param light what it adds to the irradiance, over pi, of a surface that faces it
 */
public record KeyLight(Vector3dc towards, Vector3dc light) {
  /** As surroundings.glsl has it. */
  public static final KeyLight STUDIO =
      new KeyLight(new Vector3d(-0.52, 0.6, 0.608), new Vector3d(0.74));

  /** The cosine of the angle, about the brightest spot, that counts as part of it. */
  private static final double CONE = 0.88;

  /** Finds it in a small mip of the cube map that is bound. */
  static KeyLight ofBoundCube(int level, int side) {
    List<KeyLight> texels = new ArrayList<>();
    float[] rgb = new float[3 * side * side];
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    for (int face = 0; face < 6; face++) {
      glGetTexImage(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGB, GL_FLOAT, rgb);
      for (int i = 0; i < side * side; i++) {
        int row = i / side;
        Vector3d d = direction(face, (2 * (i % side) + 1.0) / side - 1, (2 * row + 1.0) / side - 1);
        double share = 4 / (Math.PI * side * side * Math.pow(d.length(), 3));
        texels.add(
            new KeyLight(
                d.normalize(),
                new Vector3d(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]).mul(share)));
      }
    }
    KeyLight brightest =
        Collections.max(texels, Comparator.comparingDouble(texel -> texel.light.length()));
    Vector3d towards = new Vector3d(brightest.towards).mul(1e-9);
    Vector3d light = new Vector3d();
    for (KeyLight texel : texels) {
      if (texel.towards.dot(brightest.towards) > CONE) {
        towards.fma(texel.light.length(), texel.towards);
        light.add(texel.light);
      }
    }
    return new KeyLight(towards.normalize(), light);
  }

  private static Vector3d direction(int face, double right, double down) {
    return switch (face) {
      case 0 -> new Vector3d(1, -down, -right);
      case 1 -> new Vector3d(-1, -down, right);
      case 2 -> new Vector3d(right, 1, down);
      case 3 -> new Vector3d(right, -1, -down);
      case 4 -> new Vector3d(right, -down, 1);
      default -> new Vector3d(-right, -down, -1);
    };
  }
}
