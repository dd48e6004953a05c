package dev.backlot.importer.mesh;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Polygon;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import dev.backlot.importer.source.Srgb;
import java.io.IOException;

/** The faces, lines or points of one OBJ object that share a material. */
final class ObjFaces {
  private static final int ABSENT = -1;

  private final Topology topology;
  private final String material;

  /** Position, texture coordinate and normal, for each corner as the file writes it. */
  private IntList corners = new IntList();

  private final IntList sizes = new IntList();
  private final IntList faceGroups = new IntList();

  /** The same three, for each vertex of the primitive. */
  private final IntList picks = new IntList();

  private final IntList indices = new IntList();
  private final IntList triangleGroups = new IntList();
  private boolean mixedGroups;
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
      corners.add(position, uv, normal);
    }
    int last = corners.size() - 1;
    stubs |= size < fewestCorners();
    if (!lines.terminated()
        && (size < fewestCorners() || (size > 1 && lacksWhatOthersHave(last)))) {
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
    return Geometry.cornersEach(topology);
  }

  private boolean lacksWhatOthersHave(int last) {
    return (corners.get(last) == ABSENT && corners.get(last - 3) != ABSENT)
        || (corners.get(last - 1) == ABSENT && corners.get(last - 4) != ABSENT);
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
      corners.add(vertex, ABSENT, withNormals ? vertex : ABSENT);
    }
    sizes.add(vertices.count());
    faceGroups.add(Geometry.FLAT);
  }

  /** Makes the primitive's indices, and returns its vertices' positions. */
  double[] index(ObjVertices vertices, Uses uses) throws CompileException {
    Polygon polygon = new Polygon();
    int corner = 0;
    for (int face = 0; face < sizes.size(); face++) {
      indexFace(corner, sizes.get(face), polygon, vertices, uses);
      corner += 3 * sizes.get(face);
      while (mixedGroups && triangleGroups.size() < indices.size() / 3) {
        triangleGroups.add(faceGroups.get(face));
      }
    }
    corners = new IntList();
    double[] positions = new double[picks.size()];
    for (int i = 0; i < positions.length; i += 3) {
      int from = 3 * picks.get(i);
      positions[i] = vertices.positions.get(from);
      positions[i + 1] = vertices.positions.get(from + 1);
      positions[i + 2] = vertices.positions.get(from + 2);
    }
    return positions;
  }

  private void indexFace(int first, int size, Polygon polygon, ObjVertices vertices, Uses uses)
      throws CompileException {
    DoubleList xyz = vertices.positions;
    for (int i = 0; i < size; i++) {
      int vertex = vertexAt(first + 3 * i, vertices, uses);
      if (topology == Topology.TRIANGLES && size > 3) {
        int at = 3 * picks.get(3 * vertex);
        polygon.add(vertex, xyz.get(at), xyz.get(at + 1), xyz.get(at + 2));
      } else if (size >= fewestCorners()) {
        if (topology == Topology.LINES && i > 1) {
          indices.add(indices.get(indices.size() - 1));
        }
        indices.add(vertex);
      }
    }
    polygon.cutInto(indices);
  }

  /** Reuses the latest vertex made from the same position, if it fits; merging finds the rest. */
  private int vertexAt(int corner, ObjVertices vertices, Uses uses) throws CompileException {
    int position = corners.get(corner);
    int uv = vertices.uvs.size() == 0 ? ABSENT : corners.get(corner + 1);
    int normal = vertices.normals.size() == 0 ? ABSENT : corners.get(corner + 2);
    check(position, vertices.count(), "vertex");
    int latest = 3 * (uses.latestPlusOne[position] - 1);
    if (latest >= 0
        && latest < picks.size()
        && picks.get(latest) == position
        && picks.get(latest + 1) == uv
        && picks.get(latest + 2) == normal) {
      return latest / 3;
    }
    check(uv, vertices.uvs.size() / 2, "texture coordinate");
    check(normal, vertices.normals.size() / 3, "normal");
    anyUv |= uv != ABSENT;
    anyNormal |= normal != ABSENT;
    picks.add(position, uv, normal);
    uses.latestPlusOne[position] = picks.size() / 3;
    return picks.size() / 3 - 1;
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

  Geometry geometry(ObjVertices vertices, float[] positions, int materialIndex) {
    Geometry geometry = new Geometry(topology, materialIndex, positions, indices.toArray());
    boolean byTriangle = mixedGroups && topology == Topology.TRIANGLES;
    geometry.smooth(byTriangle ? triangleGroups.toArray() : new int[] {faceGroups.get(0)});
    if (anyUv) {
      geometry.put(Attribute.UV0, picked(vertices.uvs, 2, 1));
    }
    if (anyNormal) {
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

  private float[] picked(DoubleList list, int width, int column) {
    float[] values = new float[picks.size() / 3 * width];
    for (int vertex = 0; vertex < picks.size() / 3; vertex++) {
      int pick = picks.get(3 * vertex + column);
      for (int i = 0; pick != ABSENT && i < width; i++) {
        values[vertex * width + i] = (float) list.get(pick * width + i);
      }
    }
    return values;
  }

  /** Which of a file's positions its faces have used, and for which vertex most recently. */
  static final class Uses {
    private final int[] latestPlusOne;

    Uses(int positions) {
      latestPlusOne = new int[positions];
    }

    int unused() {
      int unused = 0;
      for (int use : latestPlusOne) {
        unused += use == 0 ? 1 : 0;
      }
      return unused;
    }

    boolean lastIsUnused() {
      return latestPlusOne[latestPlusOne.length - 1] == 0;
    }
  }
}
