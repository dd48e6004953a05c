package dev.backlot.demo;

import static dev.backlot.demo.Noise.step;
import static dev.backlot.demo.Shape.vector;

import dev.backlot.demo.Shape.Corner;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.awt.image.ConvolveOp;
import java.awt.image.Kernel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The ground of the village, with the shadows of what stands on it painted in. */
final class Island {
  static final double RADIUS = 17;
  static final double WATER_LEVEL = -0.3;

  private static final int TEXELS = 1024;
  private static final double SPAN = 2 * RADIUS + 3;
  private static final double[][] PATHS = {
    {0, 0, 3, 4}, {3, 4, 4.5, 9}, {4.5, 9, 8.5, 13}, {8.5, 13, 11, 15}, {0, 0, -4, -4},
    {-4, -4, -7, -7.5}, {0, 0, 5, -2.5}, {5, -2.5, 8.3, -3.6}, {0, 0, -6.5, 1.5}, {0, 0, 1.2, -6},
    {3.5, 5.5, 6, 5}, {-3.4, -3.4, -2.6, -10.5}
  };

  private final BufferedImage shadows =
      new BufferedImage(TEXELS, TEXELS, BufferedImage.TYPE_BYTE_GRAY);

  static double height(double x, double z) {
    return 2.2 * step(8.5, 2.8, Math.hypot(x + 9.5, z + 9.5)) - 1.0 * step(1.15, 0.6, pond(x, z));
  }

  /** Returns less than 1 within the pond. */
  private static double pond(double x, double z) {
    return Math.hypot((x - 10.2) / 4.3, (z - 5) / 4.6) + 0.07 * Math.sin(x * 0.9 + z * 0.7);
  }

  /** Darkens the ground under a shape, and on the side away from a high sun. */
  void shade(Shape shape) {
    Graphics2D pen = shadows.createGraphics();
    pen.setColor(Color.WHITE);
    for (List<Corner> face : shape.faces()) {
      Path2D outline = new Path2D.Double();
      for (Corner corner : face) {
        Vector3fc p = corner.position();
        double above = p.y() - height(p.x(), p.z());
        double x = ((p.x() + 0.42 * above) / SPAN + 0.5) * TEXELS;
        double y = ((p.z() - 0.12 * above) / SPAN + 0.5) * TEXELS;
        if (outline.getCurrentPoint() == null) {
          outline.moveTo(x, y);
        } else {
          outline.lineTo(x, y);
        }
      }
      pen.fill(outline);
    }
    pen.dispose();
  }

  Prop build() {
    BufferedImage sharp = blur(shadows, 5);
    BufferedImage soft = blur(blur(shadows, 25), 25);
    Bitmap.Brush brush =
        (u, v) -> {
          int x = (int) (u * TEXELS);
          int y = (int) (v * TEXELS);
          double shade =
              0.3 * sharp.getRaster().getSample(x, y, 0)
                  + 0.25 * soft.getRaster().getSample(x, y, 0);
          return ground(u, v).mix(0x1C4048, shade / 255);
        };
    double r = RADIUS;
    double[] rings = new double[2 * 29];
    for (int i = 0; i < 29; i++) {
      rings[2 * i] = r * (28 - i) / 28;
    }
    Shape top = drape(Solids.lathe(72, rings)).map(Island::onGround);
    Shape turf = drape(Solids.lathe(72, r - 0.5, -0.6, r + 0.15, -0.5, r + 0.2, -0.2, r, 0));
    Shape earth = drape(Solids.lathe(36, r - 3, -2.4, r - 0.7, -2.3, r - 0.1, -1.5, r - 0.2, -0.3));
    Shape rock =
        drape(
            Solids.lathe(
                32, 0, -8.5, 8, -7.8, 13, -6.4, r - 1.7, -4.6, r - 0.9, -3.2, r - 1.3, -1.5));
    return new Prop("island")
        .add(Surface.textured(Bitmap.of("ground.jpg", TEXELS, TEXELS, brush)), top)
        .add(Swatch.TURF, turf)
        .add(Swatch.EARTH, earth.rough(0.16, 1))
        .add(Swatch.CLIFF, rock.rough(0.5, 5))
        .add(
            water(),
            Solids.lathe(24, 5, WATER_LEVEL, 0, WATER_LEVEL).map(Island::onWater).at(10.2, 0, 5));
  }

  private static Corner onWater(Corner corner) {
    return corner.withUv(corner.position().x() / 10 + 0.5, corner.position().z() / 10 + 0.5);
  }

  private static Surface water() {
    Bitmap.Brush brush =
        (u, v) -> {
          double depth = WATER_LEVEL - height(5.2 + 10 * u, 10 * v);
          double ripple = Math.abs(Noise.tiling(u, v, 6, 11, 2) - 0.5);
          return Colour.of(0x7FDCD4)
              .mix(0x2490C8, depth / 0.7)
              .mix(0xC8F0F4, 0.3 * step(0.035, 0.01, ripple))
              .mix(0xF4FCF8, step(0.14, 0.06, depth + 0.1 * (Noise.tiling(u, v, 20, 20, 4) - 0.5)));
        };
    return new Surface(
        "water",
        0xFFFFFF,
        0.2,
        0,
        0,
        Map.of(Surface.Use.COLOUR, Bitmap.of("water.jpg", 256, 256, brush)));
  }

  /** Makes a round shape's outline irregular, and lifts it with the hill. */
  private static Shape drape(Shape round) {
    return round.map(
        corner -> {
          Vector3fc p = corner.position();
          double angle = Math.atan2(p.x(), p.z());
          double swell = 1.01 + 0.025 * Math.sin(3 * angle + 1) + 0.018 * Math.sin(7 * angle);
          double x = p.x() * swell;
          double z = p.z() * swell;
          return corner.with(
              vector(x, p.y() + height(x, z) * step(-3, -0.6, p.y()), z), corner.normal());
        });
  }

  private static Corner onGround(Corner corner) {
    double x = corner.position().x();
    double z = corner.position().z();
    Vector3f normal =
        vector(
            height(x - 0.1, z) - height(x + 0.1, z), 0.2, height(x, z - 0.1) - height(x, z + 0.1));
    return corner
        .with(corner.position(), normal.normalize())
        .withUv(x / SPAN + 0.5, z / SPAN + 0.5);
  }

  private static Colour ground(double u, double v) {
    double x = (u - 0.5) * SPAN;
    double z = (v - 0.5) * SPAN;
    double ragged = Noise.tiling(u, v, 60, 60, 3) - 0.5;
    Colour colour = Colour.of(0xA2CE54).mix(0x6AAA44, step(0.3, 0.7, Noise.clouds(u, v, 7, 1)));
    double daisy = Math.hypot(u * 90 % 1 - 0.5, v * 90 % 1 - 0.5);
    double luck = Noise.hash((int) (u * 90), (int) (v * 90), 8) * Noise.tiling(u, v, 9, 9, 6);
    colour =
        colour.mix(luck > 0.72 ? 0xFFE060 : 0xFFFBEC, luck > 0.62 ? step(0.24, 0.14, daisy) : 0);

    double field = Math.max(Math.abs(x - 0.2) - 2.3, Math.abs(z - 12) - 2.2) + 0.3 * ragged;
    Colour furrows = Colour.of(0x96663E).mix(0x6E482E, 0.5 + 0.5 * Math.sin(z * 9));
    colour = colour.mix(furrows, step(0.1, -0.1, field));

    double path =
        Arrays.stream(PATHS)
            .mapToDouble(p -> Line2D.ptSegDist(p[0], p[1], p[2], p[3], x, z))
            .min()
            .orElseThrow();
    Colour sand = Colour.of(0xEBD29C).mix(0xD6B47C, Noise.clouds(u, v, 24, 9));
    colour = colour.mix(sand, step(0.95, 0.75, path + 0.4 * ragged));
    colour = colour.mix(sand, step(1.1, 1.04, pond(x, z) + 0.06 * ragged));

    double radius = Math.hypot(x, z);
    int ring = (int) (radius * 2);
    double along = (Math.atan2(x, z) / Math.PI + 1) * (2 + 2.5 * ring);
    double joint = Math.max(Math.abs(radius * 2 % 1 - 0.5), Math.abs(along % 1 - 0.5));
    Colour cobble = Colour.of(0xD8D2C4).mix(0xA8A8AC, Noise.hash(ring, (int) along, 4));
    return colour.mix(cobble.mix(0x8C8478, step(0.38, 0.48, joint)), step(4.04, 3.96, radius));
  }

  private static BufferedImage blur(BufferedImage image, int size) {
    float[] weights = new float[size];
    Arrays.fill(weights, 1f / size);
    BufferedImage across = new ConvolveOp(new Kernel(size, 1, weights)).filter(image, null);
    return new ConvolveOp(new Kernel(1, size, weights)).filter(across, null);
  }
}
