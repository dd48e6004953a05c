package dev.backlot.importer.mesh;

import dev.backlot.base.Srgb;
import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Origin;
import dev.backlot.importer.scene.Polygon;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Reads OFF. Assimp allocates whatever its header asks for, and fills in what is not there. */
public final class OffReader {
  private final SceneBuilder scene;
  private final Lines lines;
  private final DoubleList positions = new DoubleList();
  private final DoubleList colours = new DoubleList();

  private OffReader(SceneBuilder scene, Lines lines) {
    this.scene = scene;
    this.lines = lines;
  }

  public static void read(SceneBuilder scene) throws IOException {
    try (ByteWindow window = new ByteWindow(scene.job(), scene.job().source())) {
      new OffReader(scene, new Lines(window)).readModel();
    }
  }

  private void readModel() throws IOException {
    lines.seekWord();
    // Letters before OFF announce texture coordinates, colours and normals. A count may touch it.
    boolean textured = lines.accept('S') && lines.accept('T');
    boolean coloured = lines.accept('C');
    boolean withNormals = lines.accept('N');
    "OFF".chars().forEach(letter -> lines.accept((char) letter));
    lines.seekWord();
    int vertices = lines.integer();
    int faces = lines.integer();
    for (int vertex = 0; vertex < vertices; vertex++) {
      nextRow(vertex, vertices, "vertices");
      readVertex(withNormals, coloured && !textured);
    }
    double[] xyz = positions.toArray();
    IntList triangles = new IntList();
    Polygon polygon = new Polygon();
    for (int face = 0; face < faces; face++) {
      nextRow(face, faces, "faces");
      for (int left = lines.integer(); left > 0; left--) {
        int vertex = lines.integer();
        Geometry.checkIndex(vertex, vertices);
        polygon.add(vertex, xyz[3 * vertex], xyz[3 * vertex + 1], xyz[3 * vertex + 2]);
      }
      polygon.cutInto(triangles);
    }
    lines.warnOfAbruptEnd(scene.job());
    build(xyz, triangles.toArray());
  }

  private void nextRow(int row, int rows, String things) throws IOException {
    lines.rest();
    if (!lines.seekWord()) {
      throw Faults.cut(row, rows, things);
    }
  }

  private void readVertex(boolean withNormals, boolean coloured) throws IOException {
    for (int i = 0; i < 3; i++) {
      positions.add(lines.number());
    }
    for (int i = 0; withNormals && i < 3; i++) {
      lines.skipWord();
    }
    for (int i = 0; coloured && i < 3; i++) {
      colours.add(lines.number());
    }
  }

  private void build(double[] xyz, int[] triangles) throws IOException {
    Origin origin = Origin.of(List.of(xyz));
    boolean cloud = triangles.length == 0;
    Geometry geometry =
        new Geometry(
            cloud ? Topology.POINTS : Topology.TRIANGLES,
            scene.defaultMaterial(colours.size() > 0),
            origin.measure(xyz),
            cloud ? IntList.sequence(xyz.length / 3) : triangles);
    geometry.smooth(Geometry.CREASED);
    if (colours.size() > 0) {
      double white = Arrays.stream(colours.toArray()).anyMatch(c -> c > 1) ? 255 : 1;
      float[] rgba = new float[colours.size() / 3 * 4];
      for (int i = 0; i < rgba.length; i++) {
        rgba[i] = i % 4 == 3 ? 1 : (float) (colours.get(i - i / 4) / white);
      }
      geometry.put(Attribute.COLOUR, Srgb.toLinear(rgba));
    }
    scene.addObject(scene.fileStem(), origin.transform(), List.of(geometry));
  }
}
