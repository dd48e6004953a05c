package dev.backlot.importer.mesh;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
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
  private DoubleList colours = new DoubleList();

  /** RGB for each corner of a triangle, up to the last that has a colour; -1 for none. */
  private final DoubleList faceColours = new DoubleList();

  private int cornersRead;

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
    StringBuilder letters = new StringBuilder();
    for (int round = 0; round < 4; round++) {
      "STCN"
          .chars()
          .filter(letter -> lines.accept((char) letter))
          .forEach(letters::appendCodePoint);
    }
    // Geomview writes CN and puts the normal first. MeshLab writes NC and puts the colour first.
    boolean coloured = letters.indexOf("C") >= 0;
    boolean normalFirst = letters.indexOf("N") > letters.indexOf("C");
    "OFF".chars().forEach(letter -> lines.accept((char) letter));
    lines.seekWord();
    int vertices = lines.integer();
    int faces = lines.integer();
    for (int vertex = 0; vertex < vertices; vertex++) {
      nextRow(vertex, vertices, "vertices");
      readVertex(normalFirst, coloured);
      if (letters.isEmpty()) {
        readUnannouncedColour();
      }
    }
    if (letters.isEmpty()
        && (colours.size() != positions.size()
            || Arrays.stream(colours.toArray()).anyMatch(value -> !(value >= 0)))) {
      // They are normals, or not at every vertex.
      colours = new DoubleList();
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
      readFaceColour(triangles.size());
    }
    lines.warnOfAbruptEnd(scene.job());
    build(xyz, triangles.toArray(), polygon.innerEdges(triangles));
  }

  private void nextRow(int row, int rows, String things) throws IOException {
    lines.rest();
    if (!lines.seekWord()) {
      throw Faults.cut(row, rows, things);
    }
  }

  private void readVertex(boolean normalFirst, boolean coloured) throws IOException {
    for (int i = 0; i < 3; i++) {
      positions.add(lines.number());
    }
    for (int i = 0; normalFirst && i < 3; i++) {
      lines.skipWord();
    }
    for (int i = 0; coloured && i < 3; i++) {
      colours.add(lines.number());
    }
  }

  /** Many programs write colours under a plain header. */
  private void readUnannouncedColour() throws IOException {
    for (int i = 0; i < 3 && lines.hasWord(); i++) {
      colours.add(lines.number());
    }
  }

  /** One number after a face picks from a palette that the file does not hold. */
  private void readFaceColour(int corners) throws CompileException {
    double red = lines.hasWord() ? lines.number() : -1;
    if (lines.hasWord()) {
      double[] rgb = {red, lines.number(), lines.number()};
      while (faceColours.size() < 3 * corners) {
        faceColours.add(faceColours.size() < 3 * cornersRead ? -1 : rgb[faceColours.size() % 3]);
      }
    }
    cornersRead = corners;
  }

  private static float[] rgba(DoubleList rgb, int count) {
    double white = Arrays.stream(rgb.toArray()).anyMatch(c -> c > 1) ? 255 : 1;
    float[] rgba = new float[4 * count];
    for (int i = 0; i < rgba.length; i++) {
      int from = i - i / 4;
      boolean stated = from < rgb.size() && rgb.get(from) >= 0;
      rgba[i] = i % 4 == 3 ? 1 : stated ? (float) (rgb.get(from) / white) : 0.8f;
    }
    return Srgb.toLinear(rgba);
  }

  private void build(double[] xyz, int[] triangles, byte[] innerEdges) throws IOException {
    Origin origin = Origin.of(List.of(xyz));
    boolean cloud = triangles.length == 0;
    boolean byFace = colours.size() == 0 && faceColours.size() > 0;
    DoubleList paint = byFace ? faceColours : colours;
    float[] places =
        byFace ? Geometry.gather(origin.measure(xyz), 3, triangles) : origin.measure(xyz);
    Geometry geometry =
        new Geometry(
            cloud ? Topology.POINTS : Topology.TRIANGLES,
            scene.defaultMaterial(paint.size() > 0),
            places,
            cloud || byFace ? IntList.sequence(places.length / 3) : triangles);
    geometry.cutFrom(innerEdges).smooth(Geometry.CREASED);
    if (paint.size() > 0) {
      geometry.put(Attribute.COLOUR, rgba(paint, places.length / 3));
    }
    scene.addObject(scene.fileStem(), origin.transform(), List.of(geometry));
  }
}
