package dev.backlot.importer.usd;

import dev.backlot.importer.usd.layer.Numbers;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import dev.backlot.importer.usd.stage.Stage;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What feeds one of a shader's inputs, after the connections through materials and node graphs.
 *
 * @param shader the one whose output it is; null for a plain value
 * @param output that output's name
 * @param value the plain value, which an interface's input overrides
 */
record ShaderInput(@Nullable Prim shader, String output, Property value) {
  private static final int MOST_STEPS = 100;

  static ShaderInput of(Stage stage, Prim shader, String name) {
    return follow(stage, shader.property("inputs:" + name));
  }

  static ShaderInput follow(Stage stage, Property start) {
    Property value = start;
    Property current = start;
    for (int step = 0; step < MOST_STEPS; step++) {
      String path = current.connection().orElse("");
      Prim source = path.contains(".") ? stage.prim(path).orElse(null) : null;
      if (source == null) {
        break;
      }
      String name = path.substring(path.indexOf('.') + 1);
      if (source.type().equals("Shader") && name.startsWith("outputs:")) {
        return new ShaderInput(source, name.substring("outputs:".length()), value);
      }
      current = source.property(name);
      value = current.hasValue() ? current : value;
    }
    return new ShaderInput(null, "", value);
  }

  /** Returns what kind of shader feeds it; empty if none does. */
  String id() {
    return shader == null ? "" : shader.property("info:id").text("");
  }

  /** Returns what feeds an input of that shader. */
  ShaderInput input(Stage stage, String name) {
    return shader == null ? new ShaderInput(null, "", Property.NONE) : of(stage, shader, name);
  }

  /** Returns its value, completed by as many numbers as it lacks. */
  double[] numbers(double... fallback) {
    Numbers given = value.numbers();
    return IntStream.range(0, fallback.length)
        .mapToDouble(
            i -> i < given.size() && Double.isFinite(given.get(i)) ? given.get(i) : fallback[i])
        .toArray();
  }
}
