package dev.backlot.render.pose;

import dev.backlot.format.Bounds;
import dev.backlot.format.pose.Piece;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Vectors;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * Places a camera so that it sees all that is drawn, but for small parts far from the {@link Bulk}.
 *
 * @param fill the share of the picture's width or height that the models take
 * @param tight whether to aim at the middle of their outline, and not of their box, about which an
 *     orbit looks steadier
 */
public record Framing(double fill, boolean tight) {
  /** Past this many vertices, the corners of each piece's box stand for them. */
  private static final long EXACT_VERTICES = 3_000_000;

  public Camera place(Camera camera, Arrangement arrangement, double aspect) {
    BoundingBox bulk =
        arrangement.places.size() == 1 && arrangement.figure.isEmpty()
            ? Bulk.of(arrangement).map(limit -> within(limit, arrangement)).orElse(null)
            : null;
    BoundingBox framed = bulk == null ? arrangement.visible : bulk;
    Vector3d centre = framed.centre();
    double radius = framed.radius();
    if (arrangement.visible.isEmpty()) {
      return camera.at(Vectors.plain(arrangement.rest.centre()), 5 * arrangement.rest.radius());
    }
    double across = Camera.SPREAD * aspect * fill;
    double up = Camera.SPREAD * fill;
    Matrix3d axes = camera.axes();
    // In this space, an eye at distance d sees a point if |x| + z and |y| + z are at most d.
    Matrix4d view =
        new Matrix4d()
            .scaling(1 / across, 1 / up, camera.orthographic() ? 0 : 1)
            .mul(new Matrix4d(axes.transpose(new Matrix3d())))
            .translate(-centre.x, -centre.y, -centre.z);
    long vertices = 0;
    for (Arrangement.Placed placed : arrangement.pieces) {
      vertices += placed.piece().primitive().vertexCount();
    }
    double[] reach = new double[4];
    Arrays.fill(reach, Double.NEGATIVE_INFINITY);
    if (bulk != null) {
      extend(reach, corners(bulk.bounds()), view);
    }
    for (Arrangement.Placed placed :
        bulk == null ? arrangement.pieces : List.<Arrangement.Placed>of()) {
      Piece piece = placed.piece();
      FloatBuffer points = vertices > EXACT_VERTICES ? corners(piece.bounds()) : piece.positions();
      extend(reach, points, view.mul(placed.matrix(), new Matrix4d()));
    }
    for (Arrangement.StagedModel place : arrangement.places) {
      if (place.onlyBones()) {
        extend(reach, corners(arrangement.visible.bounds()), view);
      }
    }
    if (!arrangement.figure.isEmpty()) {
      extend(reach, corners(arrangement.figure.bounds()), view);
    }
    double distance = Math.max(Math.max(reach[0], reach[1]), Math.max(reach[2], reach[3]));
    if (tight) {
      distance = Math.max(reach[0] + reach[1], reach[2] + reach[3]) / 2;
      Vector3d shift = new Vector3d(across * (reach[0] - reach[1]), up * (reach[2] - reach[3]), 0);
      centre.add(axes.transform(shift.mul(0.5)));
    }
    return camera.at(Vectors.plain(centre), Math.max(distance, 1.1 * radius));
  }

  /** Returns the box of the vertices that lie within a limit. */
  private static BoundingBox within(BoundingBox limit, Arrangement arrangement) {
    BoundingBox box = new BoundingBox();
    Vector3d point = new Vector3d();
    for (Arrangement.Placed placed : arrangement.pieces) {
      FloatBuffer points = placed.piece().positions();
      while (points.hasRemaining()) {
        placed.matrix().transformPosition(point.set(points.get(), points.get(), points.get()));
        if (limit.contains(point)) {
          box.add(point);
        }
      }
    }
    return box;
  }

  /** Raises how far the points reach past the right, left, top and bottom of the view. */
  private static void extend(double[] reach, FloatBuffer points, Matrix4d m) {
    float[] chunk = new float[Math.min(points.remaining(), 3 * 1024)];
    while (points.hasRemaining()) {
      int count = Math.min(chunk.length, points.remaining());
      points.get(chunk, 0, count);
      extend(reach, chunk, count, m.get(new double[16]));
    }
  }

  private static void extend(double[] reach, float[] p, int count, double[] m) {
    for (int i = 0; i < count; i += 3) {
      double x = m[0] * p[i] + m[4] * p[i + 1] + m[8] * p[i + 2] + m[12];
      double y = m[1] * p[i] + m[5] * p[i + 1] + m[9] * p[i + 2] + m[13];
      double z = m[2] * p[i] + m[6] * p[i + 1] + m[10] * p[i + 2] + m[14];
      // Comparisons, unlike Math.max, pass over a vertex that is not a number.
      reach[0] = z + x > reach[0] ? z + x : reach[0];
      reach[1] = z - x > reach[1] ? z - x : reach[1];
      reach[2] = z + y > reach[2] ? z + y : reach[2];
      reach[3] = z - y > reach[3] ? z - y : reach[3];
    }
  }

  private static FloatBuffer corners(Bounds bounds) {
    FloatBuffer corners = FloatBuffer.allocate(24);
    for (int i = 0; i < 8; i++) {
      corners.put((float) ((i & 1) == 0 ? bounds.min() : bounds.max()).x());
      corners.put((float) ((i & 2) == 0 ? bounds.min() : bounds.max()).y());
      corners.put((float) ((i & 4) == 0 ? bounds.min() : bounds.max()).z());
    }
    return corners.flip();
  }
}
