package dev.backlot.render.gl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL33C.GL_COMPILE_STATUS;
import static org.lwjgl.opengl.GL33C.GL_FALSE;
import static org.lwjgl.opengl.GL33C.GL_FRAGMENT_SHADER;
import static org.lwjgl.opengl.GL33C.GL_LINK_STATUS;
import static org.lwjgl.opengl.GL33C.GL_VERTEX_SHADER;
import static org.lwjgl.opengl.GL33C.glAttachShader;
import static org.lwjgl.opengl.GL33C.glCompileShader;
import static org.lwjgl.opengl.GL33C.glCreateProgram;
import static org.lwjgl.opengl.GL33C.glCreateShader;
import static org.lwjgl.opengl.GL33C.glDeleteShader;
import static org.lwjgl.opengl.GL33C.glGetProgramInfoLog;
import static org.lwjgl.opengl.GL33C.glGetProgrami;
import static org.lwjgl.opengl.GL33C.glGetShaderInfoLog;
import static org.lwjgl.opengl.GL33C.glGetShaderi;
import static org.lwjgl.opengl.GL33C.glGetUniformLocation;
import static org.lwjgl.opengl.GL33C.glLinkProgram;
import static org.lwjgl.opengl.GL33C.glShaderSource;
import static org.lwjgl.opengl.GL33C.glUniform1f;
import static org.lwjgl.opengl.GL33C.glUniform1i;
import static org.lwjgl.opengl.GL33C.glUniform2f;
import static org.lwjgl.opengl.GL33C.glUniform3f;
import static org.lwjgl.opengl.GL33C.glUniform4f;
import static org.lwjgl.opengl.GL33C.glUniformMatrix3fv;
import static org.lwjgl.opengl.GL33C.glUniformMatrix4fv;
import static org.lwjgl.opengl.GL33C.glUseProgram;

import dev.backlot.render.scene.RenderException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix3dc;
import org.joml.Matrix4dc;
import org.joml.Vector3dc;

/** A linked pair of shaders from this package's resources, which may {@code #include} others. */
public final class Program {
  private static final String INCLUDE = "#include ";

  private final int id = glCreateProgram();
  private final Map<String, Integer> locations = new HashMap<>();
  private final float[] nine = new float[9];
  private final float[] sixteen = new float[16];

  Program(String vertex, String fragment, List<String> defines) {
    attach(GL_VERTEX_SHADER, vertex + ".vert", defines);
    attach(GL_FRAGMENT_SHADER, fragment + ".frag", defines);
    glLinkProgram(id);
    if (glGetProgrami(id, GL_LINK_STATUS) == GL_FALSE) {
      throw new RenderException("The driver cannot link a shader: " + glGetProgramInfoLog(id));
    }
  }

  private void attach(int type, String file, List<String> defines) {
    int shader = glCreateShader(type);
    glShaderSource(shader, source(file, defines));
    glCompileShader(shader);
    if (glGetShaderi(shader, GL_COMPILE_STATUS) == GL_FALSE) {
      throw new RenderException(
          "The driver cannot compile " + file + ": " + glGetShaderInfoLog(shader));
    }
    glAttachShader(id, shader);
    glDeleteShader(shader);
  }

  /** Returns the text that the driver is given. */
  public static String source(String file, List<String> defines) {
    StringBuilder source = new StringBuilder("#version 330 core\n");
    for (String define : defines) {
      source.append("#define ").append(define).append('\n');
    }
    append(file, source);
    return source.toString();
  }

  private static void append(String file, StringBuilder source) {
    try (InputStream in = Objects.requireNonNull(Program.class.getResourceAsStream(file), file)) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith(INCLUDE)) {
          append(line.substring(INCLUDE.length()).replace("\"", ""), source);
        } else {
          source.append(line).append('\n');
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void use() {
    glUseProgram(id);
  }

  /** A uniform that this variant does not use is at -1, where OpenGL ignores what is set. */
  private int location(String name) {
    return locations.computeIfAbsent(name, key -> glGetUniformLocation(id, key));
  }

  public void setInt(String name, int value) {
    glUniform1i(location(name), value);
  }

  public void set(String name, double value) {
    glUniform1f(location(name), (float) value);
  }

  public void set(String name, double x, double y) {
    glUniform2f(location(name), (float) x, (float) y);
  }

  public void set(String name, Vector3dc v) {
    glUniform3f(location(name), (float) v.x(), (float) v.y(), (float) v.z());
  }

  public void set(String name, double x, double y, double z, double w) {
    glUniform4f(location(name), (float) x, (float) y, (float) z, (float) w);
  }

  public void set(String name, Matrix3dc matrix) {
    glUniformMatrix3fv(location(name), false, matrix.get(nine));
  }

  public void set(String name, Matrix4dc matrix) {
    glUniformMatrix4fv(location(name), false, matrix.get(sixteen));
  }
}
