package dev.backlot.importer.mesh;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Polygon;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import java.io.IOException;

/** The faces, lines or points of one OBJ object that share a material. */
final class ObjFaces {
  private static final int ABSENT = -1;

  private final Topology topology;
  private final String material;

  /** For each corner, its vertex. */
  private final IntList corners = new IntList();

  private final IntList sizes = new IntList();
  private final IntList faceGroups = new IntList();

  /** For each vertex, its position, texture coordinate and normal in the file's lists. */
  private final IntList picks = new IntList();

  private boolean onlyTriangles = true;
  private boolean mixedGroups;
  private byte[] innerEdges = {};
  private boolean stubs;
  private boolean anyUv;
  private boolean anyNormal;

  ObjFaces(Topology topology, String material) {
    this.topology = topology;
    this.material = material;
  }

  Topology topology() {
    return topology;
  }

  String material() {
    return material;
  }

  void read(Lines lines, ObjVertices vertices, int smoothing) throws IOException {
    int size = 0;
    int mostParts = 0;
    boolean unfinished = false;
    for (; lines.continues(); size++) {
      int position = index(lines, vertices.count());
      int uv = ABSENT;
      int normal = ABSENT;
      if (lines.accept('/')) {
        boolean second = lines.accept('/');
        if (!second && !lines.atWordEnd()) {
          uv = index(lines, vertices.uvs.size() / 2);
          second = lines.accept('/');
        }
        if (second && !lines.atWordEnd()) {
          normal = index(lines, vertices.normals.size() / 3);
        }
      }
      if (position == ABSENT) {
        throw lines.fault("uses vertex 0, but OBJ counts from 1");
      }
      int parts = (uv == ABSENT ? 0 : 1) + (normal == ABSENT ? 0 : 1);
      unfinished = parts < mostParts;
      mostParts = Math.max(mostParts, parts);
      anyUv |= uv != ABSENT;
      anyNormal |= normal != ABSENT;
      corners.add(vertexFor(position, uv, normal, vertices));
    }
    onlyTriangles &= size == 3;
    stubs |= size < fewestCorners();
    if (!lines.terminated() && (size < fewestCorners() || unfinished)) {
      throw lines.fault("is unfinished");
    }
    mixedGroups |= faceGroups.size() > 0 && faceGroups.get(0) != smoothing;
    sizes.add(size);
    faceGroups.add(smoothing);
  }

  /** Tells whether some face has too few corners to be drawn. */
  boolean hasStubs() {
    return stubs;
  }

  private int fewestCorners() {
    return topology.corners();
  }

  /** Reads an index that counts from 1, or back from the latest. Some write 0 for "none". */
  private static int index(Lines lines, int defined) throws CompileException {
    int written = lines.integer();
    if (written < -defined) {
      throw lines.fault("counts back past the first vertex");
    }
    return written < 0 ? defined + written : written - 1;
  }

  void addEveryVertex(ObjVertices vertices) {
    boolean withNormals = vertices.normals.size() == vertices.positions.size();
    for (int vertex = 0; vertex < vertices.count(); vertex++) {
      corners.add(vertexFor(vertex, ABSENT, withNormals ? vertex : ABSENT, vertices));
    }
    sizes.add(vertices.count());
    faceGroups.add(Geometry.FLAT);
  }

  /** Reuses the latest vertex made from the same position, if it fits; merging finds the rest. */
  private int vertexFor(int position, int uv, int normal, ObjVertices vertices) {
    int latest = 3 * vertices.latestUse(position);
    if (latest >= 0
        && latest < picks.size()
        && picks.get(latest) == position
        && picks.get(latest + 1) == uv
        && picks.get(latest + 2) == normal) {
      return latest / 3;
    }
    picks.add(position, uv, normal);
    vertices.use(position, picks.size() / 3 - 1);
    return picks.size() / 3 - 1;
  }

  /** Returns the vertices' positions, once the whole file is read: a face may come before them. */
  double[] positions(ObjVertices vertices) throws CompileException {
    double[] positions = new double[picks.size()];
    for (int i = 0; i < positions.length; i += 3) {
      check(picks.get(i), vertices.count(), "vertex");
      vertices.use(picks.get(i), i / 3);
      for (int axis = 0; axis < 3; axis++) {
        positions[i + axis] = vertices.positions.get(3 * picks.get(i) + axis);
      }
    }
    return positions;
  }

  private int[] indices(float[] xyz, IntList triangleGroups) {
    if (topology == Topology.POINTS
        || (onlyTriangles && topology == Topology.TRIANGLES && !mixedGroups)) {
      return corners.toArray();
    }
    IntList indices = new IntList();
    Polygon polygon = new Polygon();
    int first = 0;
    for (int face = 0; face < sizes.size(); first += sizes.get(face++)) {
      for (int corner = first; corner < first + sizes.get(face); corner++) {
        int vertex = corners.get(corner);
        if (topology == Topology.TRIANGLES) {
          polygon.add(vertex, xyz[3 * vertex], xyz[3 * vertex + 1], xyz[3 * vertex + 2]);
        } else if (corner > first) {
          indices.add(corners.get(corner - 1));
          indices.add(vertex);
        }
      }
      polygon.cutInto(indices);
      while (mixedGroups && triangleGroups.size() < indices.size() / 3) {
        triangleGroups.add(faceGroups.get(face));
      }
    }
    innerEdges = polygon.innerEdges(indices);
    return indices.toArray();
  }

  private static void check(int index, int count, String thing) throws CompileException {
    if (index >= count) {
      throw Faults.damaged(
          "A face uses "
              + thing
              + " "
              + Faults.count(index + 1L)
              + ", but the file has only "
              + Faults.count(count)
              + ".");
    }
  }

  Geometry geometry(ObjVertices vertices, float[] positions, int materialIndex)
      throws CompileException {
    IntList triangleGroups = new IntList();
    Geometry geometry =
        new Geometry(topology, materialIndex, positions, indices(positions, triangleGroups));
    boolean byTriangle = mixedGroups && topology == Topology.TRIANGLES;
    geometry
        .cutFrom(innerEdges)
        .smooth(byTriangle ? triangleGroups.toArray() : new int[] {faceGroups.get(0)});
    // Some exporters write indices into a list that they leave out.
    if (anyUv && vertices.uvs.size() > 0) {
      geometry.put(Attribute.UV0, picked(vertices.uvs, 2, 1));
    }
    if (anyNormal && vertices.normals.size() > 0) {
      geometry.put(Attribute.NORMAL, picked(vertices.normals, 3, 2));
    }
    if (vertices.areColoured()) {
      float[] colours = new float[picks.size() / 3 * 4];
      for (int i = 0; i < colours.length; i++) {
        colours[i] = i % 4 == 3 ? 1 : vertices.colour(picks.get(i / 4 * 3), i % 4);
      }
      geometry.put(Attribute.COLOUR, Srgb.toLinear(colours));
    }
    return geometry;
  }

  private float[] picked(DoubleList list, int width, int column) throws CompileException {
    float[] values = new float[picks.size() / 3 * width];
    for (int vertex = 0; vertex < picks.size() / 3; vertex++) {
      int pick = picks.get(3 * vertex + column);
      check(pick, list.size() / width, column == 1 ? "texture coordinate" : "normal");
      for (int i = 0; pick != ABSENT && i < width; i++) {
        values[vertex * width + i] = (float) list.get(pick * width + i);
      }
    }
    return values;
  }
}
