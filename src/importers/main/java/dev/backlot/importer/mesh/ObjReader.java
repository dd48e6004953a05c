package dev.backlot.importer.mesh;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.Origin;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads Wavefront OBJ. Each object or group becomes a node. */
public final class ObjReader {
  private final SceneBuilder scene;
  private final Lines lines;
  private final ObjVertices vertices = new ObjVertices();
  private final MtlLibraries libraries;
  private final Map<String, Map<String, ObjFaces>> objects = new LinkedHashMap<>();
  private String object = "";
  private String group = "";
  private String material = "";
  private int smoothing = Geometry.CREASED;
  private @Nullable ObjFaces current;

  private ObjReader(SceneBuilder scene, Lines lines) {
    this.scene = scene;
    this.lines = lines;
    libraries = new MtlLibraries(scene);
  }

  public static void read(SceneBuilder scene, Signature signature) throws IOException {
    if (signature.head().lastIndexOf(0, 64) >= 0
        && !signature.head().matches("(?s)(\377\376|\376\377).*")) {
      throw Faults.unsupported(
          "This is not a Wavefront OBJ model. It may be a compiler's object file.");
    }
    try (ByteWindow window = new ByteWindow(scene.job(), scene.job().source())) {
      ObjReader reader = new ObjReader(scene, new Lines(window));
      while (reader.lines.next()) {
        reader.statement();
      }
      reader.build();
    }
  }

  private void statement() throws IOException {
    if (lines.accept("v")) {
      vertices.readPosition(lines);
    } else if (lines.accept("f")) {
      faces(Topology.TRIANGLES).read(lines, vertices, smoothing);
    } else if (lines.accept("vt")) {
      vertices.readUv(lines);
    } else if (lines.accept("vn")) {
      vertices.readNormal(lines);
    } else if (lines.hasWord()) {
      rareStatement(lines.keyword());
    } else {
      if (lines.accept("#mrgb")) {
        vertices.readPolypaint(lines.word());
      }
      return;
    }
    lines.warnOfAbruptEnd(scene.job());
  }

  private void rareStatement(String keyword) throws IOException {
    switch (keyword) {
      case "l" -> faces(Topology.LINES).read(lines, vertices, smoothing);
      case "p" -> faces(Topology.POINTS).read(lines, vertices, smoothing);
      case "o" -> {
        object = lines.rest();
        group = "";
      }
      case "g" -> group = lines.rest();
      case "usemtl" -> material = lines.rest();
      case "mtllib" -> libraries.read(Lines.decode(lines.rest()));
      case "s" -> {
        String name = lines.keyword();
        boolean off = name.equals("off") || name.equals("0");
        smoothing = off ? Geometry.FLAT : Math.max(1, name.hashCode() & Integer.MAX_VALUE);
      }
      case "curv", "curv2", "surf" ->
          scene.warn("Free-form curves and surfaces are not shown. Export them as polygons.");
      default -> {
        // Other statements do not change the look. Something that is not a word may be lost data.
        if (!keyword.chars().allMatch(c -> (c >= 'a' && c <= 'z') || c == '_' || c == '2')) {
          scene.warn("Some lines are not OBJ statements and were skipped.");
        }
      }
    }
    current = null;
  }

  private ObjFaces faces(Topology topology) {
    if (current == null || current.topology() != topology) {
      String name = object.isEmpty() || group.isEmpty() ? object + group : object + "/" + group;
      current =
          objects
              .computeIfAbsent(name, key -> new LinkedHashMap<>())
              .computeIfAbsent(topology + material, key -> new ObjFaces(topology, material));
    }
    return current;
  }

  private void build() throws CompileException {
    int count = vertices.count();
    if (objects.isEmpty() && count > 0) {
      faces(Topology.POINTS).addEveryVertex(vertices);
      scene.warn("The file has no faces, so it is shown as points. It may be cut short.");
    }

    for (Map.Entry<String, Map<String, ObjFaces>> entry : objects.entrySet()) {
      List<ObjFaces> all = List.copyOf(entry.getValue().values());
      List<double[]> positions = new ArrayList<>();
      for (ObjFaces faces : all) {
        positions.add(faces.positions(vertices));
        if (faces.hasStubs()) {
          scene.warn("Faces with too few corners are left out.");
        }
      }
      Origin origin = Origin.of(positions);
      List<Geometry> parts = new ArrayList<>();
      for (int i = 0; i < all.size(); i++) {
        int index = libraries.material(all.get(i).material(), vertices.areColoured());
        parts.add(all.get(i).geometry(vertices, origin.measure(positions.get(i)), index));
      }
      String name = entry.getKey().isEmpty() ? scene.fileStem() : Lines.decode(entry.getKey());
      scene.addObject(name, origin.transform(), parts);
    }
    // OBJ has no counts and no end mark, so vertices left over are the one sign of a cut.
    int unused = vertices.unused();
    if (unused > 0
        && (!lines.terminated() || vertices.latestUse(count - 1) < 0 || unused > count / 10)) {
      scene.warn(
          "No face uses "
              + Faults.count(unused)
              + " of the "
              + Faults.count(count)
              + " vertices. The file may be cut short.");
    }
  }
}
