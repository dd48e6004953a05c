package dev.backlot.render.pose;

import java.nio.FloatBuffer;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Where posed pieces are, exactly, in their model's space.
 *
 * @param centre of their surface, weighted by area; of their box, if they have none
 */
public record Extent(BoundingBox box, Vector3dc centre) {
  public static Extent of(List<Piece> pieces) {
    BoundingBox box = new BoundingBox();
    Vector3d sum = new Vector3d();
    double area = 0;
    Vector3d a = new Vector3d();
    Vector3d b = new Vector3d();
    Vector3d c = new Vector3d();
    Vector3d across = new Vector3d();
    for (Piece piece : pieces) {
      FloatBuffer points = piece.positions();
      for (int vertex = 0; vertex < points.limit() / 3; vertex++) {
        box.add(piece.point(points, vertex, a));
      }
      Faces triangles = new Faces(piece.primitive());
      for (int i = 0; i < triangles.count(); i++) {
        piece.point(points, triangles.vertex(i, 0), a);
        piece.point(points, triangles.vertex(i, 1), b).sub(a);
        piece.point(points, triangles.vertex(i, 2), c).sub(a);
        double size = b.cross(c, across).length();
        sum.fma(size, a).fma(size / 3, b.add(c));
        area += size;
      }
    }
    return new Extent(box, area > 0 ? sum.div(area) : box.centre());
  }
}
