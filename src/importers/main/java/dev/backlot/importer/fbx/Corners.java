package dev.backlot.importer.fbx;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.importer.fbx.objects.MeshLayer;
import dev.backlot.importer.fbx.objects.Polygons;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.SharedVertices;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The UVs, normals and colours at a mesh's corners. */
final class Corners {
  private final Polygons mesh;
  private final SharedVertices vertices;
  private final boolean painted;
  private int layers;

  Corners(Polygons mesh, List<Element> uvSets) throws CompileException {
    this.mesh = mesh;
    vertices = new SharedVertices(mesh.points.length / 3);
    for (Element set : uvSets) {
      addUvs(Attribute.uvs(layers), set);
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
      layers++;
      vertices.add(
          attribute,
          values,
          layer.exists()
              ? new MeshLayer(layer, indexName, values.length / attribute.width())::at
              : (face, corner, point) -> corner);
    }
  }

  /** Returns a corner's vertex in the part that is being made. */
  int vertex(int face, int corner) {
    return vertices.vertex(face, corner, mesh.corners[corner]);
  }

  /** Returns the point of each vertex of the part that is being made. */
  int[] points() {
    return vertices.points();
  }

  /**
   * Gives that part its attributes, and starts another.
   *
   * @param coloured false if no colour set is to be drawn
   */
  void finish(Geometry part, boolean coloured) {
    int set = coloured ? 0 : 1;
    for (Map.Entry<Attribute, float[]> layer : vertices.finish().entrySet()) {
      part.put(
          layer.getKey().isColours() ? Attribute.colours(set++) : layer.getKey(), layer.getValue());
    }
  }
}
