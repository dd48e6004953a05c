package dev.backlot.catalog.appearance;

import dev.backlot.format.Vec3;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Figures of how a surface is spread about its centre. No scale, turn or order of vertices changes
 * them, and nearly any edit does.
 *
 * @param elements how many triangles it has, or else vertices
 * @param area on a logarithmic scale, beside its spread
 * @param width near zero for a rod
 * @param thickness near zero for a sheet
 */
public record Moments(
    long elements, double area, double width, double thickness, double skew, double kurtosis) {
  /** It allows for rounded positions. */
  private static final double TOLERANCE = 0.003;

  /** Dunavant's rule, which integrates a polynomial of degree four over a triangle exactly. */
  private static final double[] NODES = {0.445948490915965, 0.091576213509771};

  private static final double[] WEIGHTS = {0.223381589678011, 0.109951743655322};

  private interface Sample {
    void add(double x, double y, double z, double weight);
  }

  static Moments of(RestSurface surface) {
    double[] first = new double[4];
    sample(
        surface,
        (x, y, z, weight) -> {
          first[0] += weight * x;
          first[1] += weight * y;
          first[2] += weight * z;
          first[3] += weight;
        });
    // xx, yy, zz, xy, yz, zx; then each coordinate times the squared distance, and the square of
    // that
    double[] m = new double[10];
    sample(
        surface,
        (atX, atY, atZ, weight) -> {
          double x = atX - first[0] / first[3];
          double y = atY - first[1] / first[3];
          double z = atZ - first[2] / first[3];
          double share = weight / first[3];
          double far = x * x + y * y + z * z;
          m[0] += share * x * x;
          m[1] += share * y * y;
          m[2] += share * z * z;
          m[3] += share * x * y;
          m[4] += share * y * z;
          m[5] += share * z * x;
          m[6] += share * far * x;
          m[7] += share * far * y;
          m[8] += share * far * z;
          m[9] += share * far * far;
        });
    double trace = m[0] + m[1] + m[2];
    double minors =
        Math.abs(m[0] * m[1] + m[1] * m[2] + m[2] * m[0] - m[3] * m[3] - m[4] * m[4] - m[5] * m[5]);
    double determinant =
        new Vec3(m[0], m[3], m[5])
            .dot(new Vec3(m[3], m[1], m[4]).cross(new Vec3(m[5], m[4], m[2])));
    return new Moments(
        surface.elements(),
        surface.hasArea() ? Math.log(first[3] / trace) : 0,
        Math.sqrt(minors) / trace,
        minors == 0 ? 0 : Math.sqrt(Math.abs(determinant) / minors / trace),
        new Vec3(m[6], m[7], m[8]).length() / Math.pow(trace, 1.5),
        Math.log(m[9] / (trace * trace)));
  }

  private static void sample(RestSurface surface, Sample sample) {
    surface.forEach(
        (piece, p, corners) -> {
          for (int i = 0; !surface.hasArea() && i < p.length; i += 3) {
            sample.add(p[i], p[i + 1], p[i + 2], 1);
          }
          for (int i = 0; i < corners.length; i += 3) {
            double area = RestSurface.normal(p, corners, i).length() / 2;
            for (int node = 0; node < 6; node++) {
              int a = 3 * corners[i + node % 3];
              int b = 3 * corners[i + (node + 1) % 3];
              int c = 3 * corners[i + (node + 2) % 3];
              double near = NODES[node / 3];
              double rest = 1 - 2 * near;
              sample.add(
                  rest * p[a] + near * ((double) p[b] + p[c]),
                  rest * p[a + 1] + near * ((double) p[b + 1] + p[c + 1]),
                  rest * p[a + 2] + near * ((double) p[b + 2] + p[c + 2]),
                  area * WEIGHTS[node / 3]);
            }
          }
        });
  }

  /** Returns a number by which twins sort close together. */
  public double key() {
    return (area + kurtosis) / 2;
  }

  /** Returns one number or two, by its count. Twins have one in common. */
  public IntStream buckets() {
    return DoubleStream.of(0.99, 1.01)
        .mapToInt(near -> (int) (20 * Math.log(near * elements)))
        .distinct();
  }

  /** Exporters drop triangles that have no area, so the counts may differ a little. */
  boolean matches(Moments other) {
    return Math.abs(elements - other.elements) <= 0.015 * elements
        && Math.abs(area - other.area) < TOLERANCE
        && Math.abs(kurtosis - other.kurtosis) < TOLERANCE
        && Math.abs(skew - other.skew) < TOLERANCE
        && Math.abs(width - other.width) < TOLERANCE / 3
        && Math.abs(thickness - other.thickness) < TOLERANCE / 3;
  }
}
