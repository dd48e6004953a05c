package dev.backlot.importer.fbx.objects;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.fbx.tree.Element;

/** Says which of a layer's values each corner of a mesh has. */
public final class MeshLayer {
  private enum Per {
    CORNER,
    POINT,
    FACE,
    MESH
  }

  private final Per per;
  private final int[] indices;
  private final int count;

  /** Takes the name of its array of indices, and how many values there are. */
  public MeshLayer(Element layer, String indexName, int count) throws CompileException {
    this.count = count;
    per =
        switch (layer.child("MappingInformationType").text(0)) {
          case "ByPolygonVertex" -> Per.CORNER;
          case "ByVertice", "ByVertex", "ByControlPoint" -> Per.POINT;
          case "ByPolygon" -> Per.FACE;
          default -> Per.MESH;
        };
    indices =
        layer.child("ReferenceInformationType").text(0).startsWith("Index")
            ? layer.child(indexName).ints()
            : new int[0];
  }

  /** Returns the index of a value, or -1 if the layer has none for it. */
  public int at(int face, int corner, int point) {
    int index = per == Per.CORNER ? corner : per == Per.POINT ? point : per == Per.FACE ? face : 0;
    if (indices.length > 0) {
      index = index < indices.length ? indices[index] : -1;
    }
    return index >= 0 && index < count ? index : -1;
  }
}
