package dev.backlot.importer.usd;

import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Polygon;
import dev.backlot.importer.scene.SharedVertices;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the primitives of one mesh, with its normals, UVs and colours. */
final class MeshParts {
  private final Prim prim;
  private final MeshFaces faces;
  private final Notes notes;
  private final Polygon polygon = new Polygon();
  private final Map<List<Primvar>, SharedVertices> byColours = new HashMap<>();
  private final List<Primvar> uvs;
  private final Primvar normals;
  private final boolean subdivided;
  private float @Nullable [] acrossSubsets;

  /** A primitive, and the point that each of its vertices is. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Made(Geometry geometry, int[] points) {}

  MeshParts(Prim prim, Inherited own, MeshFaces faces, List<Primvar> uvs, Notes notes) {
    this.prim = prim;
    this.faces = faces;
    this.uvs = uvs;
    this.notes = notes;
    // Unstated, the scheme is Catmull-Clark. But who writes normals and no scheme means them,
    // except on a skin, where OpenUSD's own files hold dummies.
    String scheme = prim.property("subdivisionScheme").text("");
    subdivided = !scheme.equals("none") && !scheme.equals("bilinear");
    Primvar given =
        own.primvars()
            .getOrDefault("normals", Primvar.of(prim.property("normals"), Property.NONE, "vertex"));
    boolean skinned = own.primvars().containsKey("skel:jointIndices");
    normals =
        (subdivided && (skinned || !scheme.isEmpty())) || given.width() != 3 ? Primvar.NONE : given;
  }

  Made triangles(BitSet group, Materials.Look look) {
    Made made = isReadyToDraw(group, look) ? asStored(look) : cut(group, look);
    made.geometry.smooth(subdivided ? 1 : Geometry.FLAT);
    // Smoothing each subset alone would leave a crease along its border.
    if (subdivided && !normals.hasNumbers() && group.cardinality() < faces.count()) {
      acrossSubsets = acrossSubsets == null ? faces.smoothNormals() : acrossSubsets;
      made.geometry.put(Attribute.NORMAL, Geometry.gather(acrossSubsets, 3, made.points));
    }
    return made;
  }

  /** Scans and exports from games are triangles, with one value of each kind for each point. */
  private boolean isReadyToDraw(BitSet group, Materials.Look look) {
    return faces.points.length % 3 == 0
        && group.cardinality() == faces.count()
        && faces.corners.length == 3L * faces.count()
        && !faces.leftHanded
        && !look.opacities().hasNumbers()
        && Stream.concat(uvs.stream(), Stream.of(normals, look.colours()))
            .allMatch(primvar -> !primvar.hasNumbers() || primvar.isOneForEach(faces.pointCount()));
  }

  private Made asStored(Materials.Look look) {
    Geometry part =
        new Geometry(
            Primitive.Topology.TRIANGLES, look.material(), faces.points, faces.corners.clone());
    sources(look).forEach((attribute, primvar) -> part.put(attribute, values(primvar, attribute)));
    return new Made(part, IntList.sequence(faces.pointCount()));
  }

  private Made cut(BitSet group, Materials.Look look) {
    SharedVertices vertices = verticesFor(look);
    IntList indices = new IntList();
    for (int face = group.nextSetBit(0); face >= 0; face = group.nextSetBit(face + 1)) {
      int first = faces.starts[face];
      int count = faces.starts[face + 1] - first;
      for (int step = 0; step < count; step++) {
        int corner = first + (faces.leftHanded && step > 0 ? count - step : step);
        int at = 3 * faces.corners[corner];
        int vertex = vertices.vertex(face, corner, faces.corners[corner]);
        if (count == 3) {
          indices.add(vertex);
        } else {
          polygon.add(vertex, faces.points[at], faces.points[at + 1], faces.points[at + 2]);
        }
      }
      polygon.cutInto(indices);
    }
    Made made = finish(Primitive.Topology.TRIANGLES, vertices, indices, look);
    made.geometry.cutFrom(polygon.innerEdges(indices));
    return made;
  }

  Made dots(Materials.Look look) {
    SharedVertices vertices = verticesFor(look);
    IntList indices = new IntList();
    for (int point = 0; point < faces.pointCount(); point++) {
      indices.add(vertices.vertex(0, 0, point));
    }
    return finish(Primitive.Topology.POINTS, vertices, indices, look);
  }

  private Made finish(
      Primitive.Topology topology, SharedVertices vertices, IntList indices, Materials.Look look) {
    int[] points = vertices.points();
    Geometry part =
        new Geometry(
            topology, look.material(), Geometry.gather(faces.points, 3, points), indices.toArray());
    Map<Attribute, float[]> values = vertices.finish();
    float[] alphas = values.remove(Attribute.colours(1));
    if (alphas != null) {
      float[] rgba = values.computeIfAbsent(Attribute.COLOUR, key -> ones(alphas.length));
      for (int i = 0; i < rgba.length; i += 4) {
        rgba[i + 3] = alphas[i];
      }
    }
    values.forEach(part::put);
    return new Made(part, points);
  }

  /** Gives every vertex a look's first colour and opacity, if it has any. */
  static void paintEvenly(Geometry part, Materials.Look look) {
    if (look.colours().hasNumbers() || look.opacities().hasNumbers()) {
      float[] rgba = ones(4);
      if (look.colours().hasNumbers()) {
        System.arraycopy(look.colours().flattened(look.colours().width()), 0, rgba, 0, 3);
      }
      if (look.opacities().hasNumbers()) {
        rgba[3] = look.opacities().flattened(1)[0];
      }
      part.put(Attribute.COLOUR, Geometry.gather(rgba, 4, new int[part.vertexCount()]));
    }
  }

  static float[] ones(int count) {
    float[] ones = new float[count];
    Arrays.fill(ones, 1);
    return ones;
  }

  private SharedVertices verticesFor(Materials.Look look) {
    return byColours.computeIfAbsent(
        List.of(look.colours(), look.opacities()),
        key -> {
          SharedVertices vertices = new SharedVertices(faces.pointCount());
          sources(look).forEach((attribute, primvar) -> add(vertices, attribute, primvar));
          return vertices;
        });
  }

  private Map<Attribute, Primvar> sources(Materials.Look look) {
    Map<Attribute, Primvar> all = new TreeMap<>();
    all.put(Attribute.NORMAL, normals);
    for (int set = 0; set < uvs.size(); set++) {
      all.put(Attribute.uvs(set), uvs.get(set));
    }
    all.put(Attribute.COLOUR, look.colours());
    // Opacities have an interpolation of their own, and so join the colours later.
    all.put(Attribute.colours(1), look.opacities());
    all.values().removeIf(primvar -> !primvar.hasNumbers());
    return all;
  }

  private void add(SharedVertices vertices, Attribute attribute, Primvar primvar) {
    SharedVertices.Mapping mapping =
        primvar
            .mapping(
                Math.max(1, faces.count()),
                Math.max(1, faces.starts[faces.count()]),
                faces.pointCount())
            .orElse(null);
    if (mapping == null) {
      String what = attribute.isUvs() ? "UVs" : attribute.isColours() ? "colours" : "normals";
      notes.fault(prim, "has too few " + what + " for its faces, so they are ignored");
    } else {
      vertices.add(attribute, values(primvar, attribute), mapping);
    }
  }

  /** Colours get an alpha, and UVs run down. */
  private static float[] values(Primvar primvar, Attribute attribute) {
    float[] given = primvar.values().numbers().floats();
    int from = primvar.width();
    int to = attribute.width();
    if (from == 3 && to == 3) {
      return given;
    }
    float[] values = ones(given.length / from * to);
    for (int k = 0; k < Math.min(from, to); k++) {
      boolean flipped = k == 1 && to == 2;
      for (int in = k, out = k; out < values.length; in += from, out += to) {
        values[out] = flipped ? 1 - given[in] : given[in];
      }
    }
    return values;
  }
}
