package dev.backlot.importer.fbx.objects;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.IntList;
import java.util.Arrays;

/** A mesh's points, and its faces as runs of corners that name them. */
public final class Polygons {
  public final Element element;
  public final double[] points;

  /** The point of each corner. */
  public final int[] corners;

  /** Each face's first corner, and then the number of corners. */
  public final int[] starts;

  public Polygons(Element element) throws CompileException {
    this.element = element;
    double[] numbers = element.child("Vertices").doubles();
    points = numbers.length % 3 == 0 ? numbers : Arrays.copyOf(numbers, numbers.length / 3 * 3);
    corners = element.child("PolygonVertexIndex").ints();
    IntList firsts = new IntList();
    firsts.add(0);
    for (int i = 0; i < corners.length; i++) {
      // A face's last corner is written with its bits turned over.
      if (corners[i] < 0 || i == corners.length - 1) {
        firsts.add(i + 1);
      }
      corners[i] = corners[i] < 0 ? ~corners[i] : corners[i];
      Geometry.checkIndex(corners[i], points.length / 3);
    }
    starts = firsts.toArray();
  }

  public int faces() {
    return starts.length - 1;
  }

  /** Returns the corner that follows another round its face. */
  public int next(int face, int corner) {
    return corner + 1 == starts[face + 1] ? starts[face] : corner + 1;
  }

  /** Returns for each face the number that a layer such as that of the materials gives it. */
  public int[] perFace(Element layer, String name) throws CompileException {
    int[] values = layer.child(name).ints();
    MeshLayer mapping = new MeshLayer(layer, "", values.length);
    int[] result = new int[faces()];
    for (int face = 0; face < result.length && values.length > 0; face++) {
      int at = mapping.at(face, starts[face], corners[starts[face]]);
      result[face] = values[at < 0 ? values.length - 1 : at];
    }
    return result;
  }
}
