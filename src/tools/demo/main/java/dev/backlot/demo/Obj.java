package dev.backlot.demo;

import dev.backlot.demo.Shape.Corner;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3fc;

/** Writes Wavefront OBJ files that share one material library, with its textures beside it. */
final class Obj {
  private Obj() {}

  static void write(Path folder, String library, List<Prop> props) throws IOException {
    Set<Surface> surfaces = new LinkedHashSet<>();
    for (Prop prop : props) {
      Files.writeString(folder.resolve(prop.name + ".obj"), geometry(prop, library));
      surfaces.addAll(prop.parts.keySet());
    }
    StringBuilder text = new StringBuilder();
    for (Surface surface : surfaces) {
      text.append("newmtl ").append(surface.name()).append('\n');
      text.append(colour("Kd", surface.colour())).append("\nKs 0 0 0\n");
      if (surface.glow() != 0) {
        text.append(colour("Ke", surface.glow())).append('\n');
      }
      text.append(line("Pr", surface.roughness())).append("\nillum 2\n");
      for (Bitmap picture : surface.maps().values()) {
        text.append("map_Kd ").append(picture.fileName).append('\n');
        Files.write(folder.resolve(picture.fileName), picture.bytes());
      }
      text.append('\n');
    }
    Files.writeString(folder.resolve(library + ".mtl"), text.toString().strip() + "\n");
  }

  private static String geometry(Prop prop, String library) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    Map<String, Integer> uvs = new LinkedHashMap<>();
    Map<String, Integer> normals = new LinkedHashMap<>();
    StringBuilder faces = new StringBuilder();
    prop.parts.forEach(
        (surface, shape) -> {
          faces.append("usemtl ").append(surface.name()).append('\n');
          for (List<Corner> face : shape.faces()) {
            faces.append('f');
            for (Corner c : face) {
              faces.append(' ').append(number(positions, line("v", c.position())));
              faces.append('/').append(number(uvs, line("vt", c.u(), 1 - c.v())));
              faces.append('/').append(number(normals, line("vn", c.normal())));
            }
            faces.append('\n');
          }
        });
    StringBuilder text = new StringBuilder("mtllib " + library + ".mtl\no " + prop.name + "\n");
    for (Map<String, Integer> table : List.of(positions, uvs, normals)) {
      table.keySet().forEach(line -> text.append(line).append('\n'));
    }
    return text.append(faces).toString();
  }

  private static int number(Map<String, Integer> table, String line) {
    return table.computeIfAbsent(line, key -> table.size() + 1);
  }

  private static String colour(String keyword, int rgb) {
    Colour colour = Colour.of(rgb);
    return line(keyword, colour.red(), colour.green(), colour.blue());
  }

  private static String line(String keyword, Vector3fc vector) {
    return line(keyword, vector.x(), vector.y(), vector.z());
  }

  private static String line(String keyword, double... values) {
    StringBuilder line = new StringBuilder(keyword);
    for (double value : values) {
      BigDecimal rounded = BigDecimal.valueOf(Math.round(value * 1000), 3);
      line.append(' ').append(rounded.stripTrailingZeros().toPlainString());
    }
    return line.toString();
  }
}
