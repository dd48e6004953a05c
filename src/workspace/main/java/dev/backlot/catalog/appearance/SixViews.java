package dev.backlot.catalog.appearance;

import dev.backlot.format.ModelFacts;
import dev.backlot.format.Primitive;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Piece;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Draws a model from both ends of each axis, stretched to fill a small square, and sums up what is
 * seen.
 */
final class SixViews {
  private static final int SIDE = 32;

  /** A side that is shorter than this, beside the longest, counts as this long. */
  private static final double THINNEST = 0.03;

  /** How much the colours of the underside count. */
  private static final double FROM_BELOW = 0.1;

  /** A colour is slow to find, and its share needs fewer pixels than the shape does. */
  private static final int PIXELS_TO_A_COLOUR = 3;

  private static final int PIXELS = 6 * SIDE * SIDE;

  private final RestSurface surface;
  private final double[] scale = new double[3];

  /** For each view and pixel, the nearest face drawn so far. */
  private final @Nullable Face[] faces = new Face[PIXELS];

  /** From 0 at the far side of the box to 1 at the near one. */
  private final double[] nearness = new double[PIXELS];

  /** Where the pixel is in its face: the shares of the second corner and of the third. */
  private final double[] shares = new double[2 * PIXELS];

  /** A triangle, or one vertex three times. Its normal's parts are all positive. */
  private record Face(Primitive primitive, int a, int b, int c, Vec3 normal) {
    static Face of(Piece piece, int a, int b, int c, Vec3 normal) {
      return new Face(
          piece.primitive(),
          a,
          b,
          c,
          new Vec3(Math.abs(normal.x()), Math.abs(normal.y()), Math.abs(normal.z()))
              .times(1 / Math.max(Double.MIN_NORMAL, normal.length())));
    }
  }

  private SixViews(RestSurface surface) {
    this.surface = surface;
    Arrays.setAll(scale, axis -> 1 / Math.max(THINNEST, surface.size.get(axis)));
  }

  static Appearance of(TexturedModel content) {
    ModelFacts facts = content.model().facts();
    double longest = facts.bounds().size().largest();
    if (facts.vertices() == 0 || !(longest > 0 && Double.isFinite(longest))) {
      return new Appearance.Unknown();
    }
    SixViews views = new SixViews(new RestSurface(content.model()));
    views.surface.forEach(views::draw);
    return views.sumUp(new SurfaceColours(content));
  }

  private void draw(Piece piece, float[] positions, int[] corners) {
    // In pixels, whose centres are at whole numbers
    float[] p = new float[positions.length];
    for (int i = 0; i < p.length; i++) {
      p[i] = (float) ((positions[i] * scale[i % 3] + 0.5) * SIDE - 0.5);
    }
    for (int axis = 0; axis < 3; axis++) {
      for (int i = 0; i < corners.length; i += 3) {
        drawTriangle(piece, positions, p, corners, i, axis);
      }
      for (int i = 0; !surface.hasArea() && i < p.length / 3; i++) {
        put(
            axis,
            pixel(p[3 * i + (axis + 1) % 3]),
            pixel(p[3 * i + (axis + 2) % 3]),
            p[3 * i + axis],
            Face.of(piece, i, i, i, Vec3.ONE),
            0,
            0);
      }
    }
  }

  private static int pixel(float place) {
    return Math.max(0, Math.min(SIDE - 1, Math.round(place)));
  }

  private void drawTriangle(
      Piece piece, float[] positions, float[] p, int[] corners, int first, int axis) {
    int a = 3 * corners[first];
    int b = 3 * corners[first + 1];
    int c = 3 * corners[first + 2];
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    double area =
        (p[b + u] - p[a + u]) * (p[c + v] - p[a + v])
            - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u]);
    int lastX = Math.abs(area) > 1e-9 ? last(p[a + u], p[b + u], p[c + u]) : -1;
    int lastY = last(p[a + v], p[b + v], p[c + v]);
    Face face = null;
    for (int x = first(p[a + u], p[b + u], p[c + u]); x <= lastX; x++) {
      for (int y = first(p[a + v], p[b + v], p[c + v]); y <= lastY; y++) {
        double ofB =
            ((x - p[a + u]) * (p[c + v] - p[a + v]) - (y - p[a + v]) * (p[c + u] - p[a + u]))
                / area;
        double ofC =
            ((p[b + u] - p[a + u]) * (y - p[a + v]) - (p[b + v] - p[a + v]) * (x - p[a + u]))
                / area;
        if (ofB > -1e-4 && ofC > -1e-4 && ofB + ofC < 1 + 1e-4) {
          if (face == null) {
            face =
                Face.of(piece, a / 3, b / 3, c / 3, RestSurface.normal(positions, corners, first));
          }
          double depth =
              p[a + axis] + ofB * (p[b + axis] - p[a + axis]) + ofC * (p[c + axis] - p[a + axis]);
          put(axis, x, y, depth, face, ofB, ofC);
        }
      }
    }
  }

  private static int first(float a, float b, float c) {
    return Math.max(0, (int) Math.ceil(a < b ? a < c ? a : c : b < c ? b : c));
  }

  private static int last(float a, float b, float c) {
    return Math.min(SIDE - 1, (int) Math.floor(a > b ? a > c ? a : c : b > c ? b : c));
  }

  private void put(int axis, int x, int y, double depth, Face face, double ofB, double ofC) {
    for (int end = 0; end < 2; end++) {
      double near = end == 0 ? 1 - (depth + 0.5) / SIDE : (depth + 0.5) / SIDE;
      int at = ((2 * axis + end) * SIDE + x) * SIDE + y;
      if (faces[at] == null || near > nearness[at]) {
        faces[at] = face;
        nearness[at] = near;
        shares[2 * at] = ofB;
        shares[2 * at + 1] = ofC;
      }
    }
  }

  private ShapePrint sumUp(SurfaceColours colours) {
    int each = SIDE / ShapePrint.CELLS;
    double[] cells = new double[ShapePrint.LENGTH];
    Colour.Tally tally = new Colour.Tally();
    int covered = 0;
    for (int at = 0; at < PIXELS; at++) {
      Face face = faces[at];
      int view = at / (SIDE * SIDE);
      if (face != null) {
        int cell =
            ShapePrint.CHANNELS
                * ((view * ShapePrint.CELLS + at / SIDE % SIDE / each) * ShapePrint.CELLS
                    + at % SIDE / each);
        for (int axis = 0; axis < 3; axis++) {
          cells[cell + axis] += face.normal.get(axis);
        }
        cells[cell + ShapePrint.NEARNESS] += nearness[at];
        if (covered++ % PIXELS_TO_A_COLOUR == 0) {
          // A pixel stands for more where the view is stretched less.
          colours.add(
              new SurfaceColours.Point(
                  face.primitive, face.a, face.b, face.c, shares[2 * at], shares[2 * at + 1]),
              scale[view / 2] * (view == 2 ? FROM_BELOW : 1),
              tally);
        }
      }
    }
    double[] sides =
        DoubleStream.of(scale).map(stretch -> 1 + Math.log(stretch) / Math.log(THINNEST)).toArray();
    return ShapePrint.of(
        tally.shares(),
        ByteVectors.of(sides, 1),
        ByteVectors.of(cells, 1.0 / (each * each)),
        Moments.of(surface));
  }
}
