package dev.backlot.gdx.pbr;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Compiles the renderer's shader sources, which the build copies here. */
final class Glsl {
  private static final String INCLUDE = "#include ";

  private Glsl() {}

  static ShaderProgram program(String vertex, String fragment, List<String> defines) {
    // A game's own first lines are for GLSL ES.
    String beforeVertex = ShaderProgram.prependVertexCode;
    String beforeFragment = ShaderProgram.prependFragmentCode;
    ShaderProgram.prependVertexCode =
        defines.stream()
            .map(name -> "#define " + name + "\n")
            .collect(Collectors.joining("", "#version 330 core\n", ""));
    ShaderProgram.prependFragmentCode = ShaderProgram.prependVertexCode;
    try {
      ShaderProgram program = new ShaderProgram(text(vertex), text(fragment));
      if (!program.isCompiled()) {
        throw new GdxRuntimeException("PbrShaderProvider needs OpenGL 3.3. " + program.getLog());
      }
      return program;
    } finally {
      ShaderProgram.prependVertexCode = beforeVertex;
      ShaderProgram.prependFragmentCode = beforeFragment;
    }
  }

  private static String text(String file) {
    try (InputStream in = Objects.requireNonNull(Glsl.class.getResourceAsStream(file), file)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(
              line ->
                  line.startsWith(INCLUDE)
                      ? text(line.substring(INCLUDE.length()).replace("\"", ""))
                      : line)
          .collect(Collectors.joining("\n", "", "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
