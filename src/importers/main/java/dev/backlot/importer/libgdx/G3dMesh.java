package dev.backlot.importer.libgdx;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.Influences;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Strips;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** One mesh of a G3D file: interleaved vertices, which its parts share. */
final class G3dMesh {
  private final double[] vertices;
  private final Map<String, List<Integer>> offsets = new HashMap<>();
  private int stride;

  G3dMesh(Tree mesh) throws CompileException {
    vertices = mesh.get("vertices").numbers();
    for (Tree attribute : mesh.get("attributes").items()) {
      String name = attribute.text().replaceFirst("\\d+$", "");
      offsets.computeIfAbsent(name, key -> new ArrayList<>()).add(stride);
      stride +=
          switch (name) {
            case "POSITION", "NORMAL", "TANGENT", "BINORMAL" -> 3;
            case "COLOR" -> 4;
            case "COLORPACKED" -> 1;
            case "TEXCOORD", "BLENDWEIGHT" -> 2;
            default ->
                throw Faults.damaged(
                    "A mesh has the unknown attribute " + Faults.quote(attribute.text()) + ".");
          };
    }
    if (!offsets.containsKey("POSITION") || vertices.length % stride != 0) {
      throw Faults.damaged("A mesh has no positions, or a vertex that is cut short.");
    }
  }

  /** Takes, for each of the part's bones, its number in the node's skin. */
  Geometry part(Tree part, int material, int[] joints, SceneBuilder scene) throws CompileException {
    // Indices are Java's shorts, so those past 32,767 may be written as negative.
    int[] given =
        Arrays.stream(part.get("indices").numbers())
            .mapToInt(index -> index < 0 ? (int) index & 0xFFFF : (int) index)
            .toArray();
    Geometry.checkIndices(given, vertices.length / stride);
    int[] used = IntStream.of(given).sorted().distinct().toArray();
    Arrays.setAll(given, i -> Arrays.binarySearch(used, given[i]));
    String type = part.text("type");
    Primitive.Topology topology =
        type.startsWith("TRIANGLE")
            ? Primitive.Topology.TRIANGLES
            : type.startsWith("LINE") ? Primitive.Topology.LINES : Primitive.Topology.POINTS;
    Geometry geometry =
        new Geometry(
            topology,
            material,
            values("POSITION", 0, 3, used),
            type.endsWith("STRIP")
                ? Strips.list(given, topology)
                : Arrays.copyOf(given, given.length - given.length % topology.corners()));
    if (offsets.containsKey("NORMAL")) {
      geometry.put(Attribute.NORMAL, values("NORMAL", 0, 3, used));
    }
    for (int set = 0; set < offsets.getOrDefault("TEXCOORD", List.of()).size(); set++) {
      geometry.put(Attribute.uvs(set), values("TEXCOORD", set, 2, used));
    }
    if (offsets.containsKey("COLOR") || offsets.containsKey("COLORPACKED")) {
      geometry.put(Attribute.COLOUR, colours(used));
    }
    if (joints.length > 0) {
      Influences influences = new Influences(used.length);
      for (int set = 0; set < offsets.getOrDefault("BLENDWEIGHT", List.of()).size(); set++) {
        float[] pairs = values("BLENDWEIGHT", set, 2, used);
        for (int vertex = 0; vertex < used.length; vertex++) {
          if (pairs[2 * vertex + 1] > 0) {
            Geometry.checkIndex((int) pairs[2 * vertex], joints.length);
            influences.add(vertex, joints[(int) pairs[2 * vertex]], pairs[2 * vertex + 1]);
          }
        }
      }
      influences.bindLooseVerticesTo(joints[0]);
      influences.applyTo(geometry, scene);
    }
    return geometry;
  }

  private float[] values(String name, int set, int width, int[] used) {
    int offset = Objects.requireNonNull(offsets.get(name)).get(set);
    float[] values = new float[width * used.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) vertices[used[i / width] * stride + offset + i % width];
    }
    return values;
  }

  /**
   * libGDX's shader shows colours as they are stored, so they are sRGB. A packed one is ABGR in a
   * float's bits.
   */
  private float[] colours(int[] used) {
    boolean packed = !offsets.containsKey("COLOR");
    float[] stored = packed ? values("COLORPACKED", 0, 1, used) : values("COLOR", 0, 4, used);
    float[] colours = new float[4 * used.length];
    for (int i = 0; i < colours.length; i++) {
      float value =
          packed
              ? Math.min(
                  1,
                  (Float.floatToRawIntBits(stored[i / 4]) >>> (8 * (i % 4)) & 255)
                      / (i % 4 == 3 ? 254f : 255f))
              : stored[i];
      colours[i] = i % 4 == 3 ? value : (float) Srgb.toLinear(value);
    }
    return colours;
  }
}
