package dev.backlot.importer.fbx;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.importer.fbx.objects.MeshLayer;
import dev.backlot.importer.fbx.objects.Polygons;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values at a mesh's corners, and the vertices that corners with the same values share. */
final class Corners {
  /** A point that more vertices than this have been made from is left for the later merging. */
  private static final int MOST_COMPARED = 12;

  private final Polygons mesh;
  private final List<Values> layers = new ArrayList<>();

  /** For each point, the latest vertex made from it; for each vertex, the one before that. */
  private final int[] latest;

  private final IntList earlier = new IntList();
  private final IntList points = new IntList();
  private final boolean painted;
  private int firstOfPart;

  /** With no mapping, there is a value for each corner. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Values(
      Attribute attribute, int width, float[] values, @Nullable MeshLayer mapping, IntList chosen) {
    /** One more value is added, for the corners that the layer leaves out. */
    static Values of(Attribute attribute, float[] given, Element layer, String indexName)
        throws CompileException {
      int width = attribute.width();
      int count = given.length / width;
      float[] values = Arrays.copyOf(given, (count + 1) * width);
      Arrays.fill(values, count * width, values.length, attribute.isColours() ? 1 : 0);
      return new Values(
          attribute,
          width,
          values,
          layer.exists() ? new MeshLayer(layer, indexName, count) : null,
          new IntList());
    }

    int at(int face, int corner, int point) {
      int index = mapping == null ? corner : mapping.at(face, corner, point);
      return index < 0 ? values.length / width - 1 : index;
    }

    boolean isSame(int a, int b) {
      for (int i = 0; i < width && a != b; i++) {
        if (values[a * width + i] != values[b * width + i]) {
          return false;
        }
      }
      return true;
    }
  }

  Corners(Polygons mesh, List<Element> uvSets) throws CompileException {
    this.mesh = mesh;
    latest = new int[mesh.points.length / 3];
    Arrays.fill(latest, -1);
    for (Element set : uvSets) {
      addUvs(Attribute.uvs(layers.size()), set);
    }
    Element normals = mesh.element.child("LayerElementNormal");
    Element smoothing = mesh.element.child("LayerElementSmoothing");
    if (normals.exists()) {
      add(
          Attribute.NORMAL,
          normals.child("Normals").floats(),
          normals,
          normals.child("NormalIndex").exists() ? "NormalIndex" : "NormalsIndex");
    } else if (smoothing.exists()) {
      add(Attribute.NORMAL, Smoothing.normals(mesh, smoothing), Element.NONE, "");
    }
    // A colour set that nobody has painted is all black.
    int sets = 0;
    for (Element colours : mesh.element.children("LayerElementColor")) {
      float[] rgba = colours.child("Colors").floats();
      if (IntStream.range(0, rgba.length).anyMatch(i -> i % 4 < 3 && rgba[i] != 0)) {
        add(Attribute.colours(sets++), Srgb.toLinear(rgba), colours, "ColorIndex");
      }
    }
    painted = sets > 0;
  }

  boolean isPainted() {
    return painted;
  }

  private void addUvs(Attribute set, Element layer) throws CompileException {
    float[] uvs = layer.child("UV").floats();
    for (int i = 1; i < uvs.length; i += 2) {
      uvs[i] = 1 - uvs[i];
    }
    add(set, uvs, layer, "UVIndex");
  }

  private void add(Attribute attribute, float[] values, Element layer, String indexName)
      throws CompileException {
    if (values.length > 0) {
      layers.add(Values.of(attribute, values, layer, indexName));
    }
  }

  /** Returns a corner's vertex in the part that is being made. */
  int vertex(int face, int corner) {
    int point = mesh.corners[corner];
    int vertex = latest[point];
    for (int tries = 0; vertex >= firstOfPart && tries < MOST_COMPARED; tries++) {
      if (matches(vertex, face, corner)) {
        return vertex - firstOfPart;
      }
      vertex = earlier.get(vertex);
    }
    earlier.add(latest[point]);
    latest[point] = points.size();
    points.add(point);
    for (Values layer : layers) {
      layer.chosen.add(layer.at(face, corner, point));
    }
    return latest[point] - firstOfPart;
  }

  private boolean matches(int vertex, int face, int corner) {
    for (int i = 0; i < layers.size(); i++) {
      Values layer = layers.get(i);
      if (!layer.isSame(layer.chosen.get(vertex), layer.at(face, corner, mesh.corners[corner]))) {
        return false;
      }
    }
    return true;
  }

  /** Returns the point of each vertex of the part that is being made. */
  int[] points() {
    return points.from(firstOfPart);
  }

  /**
   * Gives that part its attributes, and starts another.
   *
   * @param coloured false if no colour set is to be drawn
   */
  void finish(Geometry part, boolean coloured) {
    int set = coloured ? 0 : 1;
    for (Values layer : layers) {
      part.put(
          layer.attribute.isColours() ? Attribute.colours(set++) : layer.attribute,
          Geometry.gather(layer.values, layer.width, layer.chosen.from(firstOfPart)));
    }
    firstOfPart = points.size();
  }
}
