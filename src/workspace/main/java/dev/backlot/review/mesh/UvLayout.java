package dev.backlot.review.mesh;

import dev.backlot.format.Attribute;
import dev.backlot.format.Model;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.Vec3;
import dev.backlot.render.pose.Faces;
import dev.backlot.render.scene.Hit;
import dev.backlot.render.scene.UvPatch;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * How faces use a texture. Areas are counted on a grid of 1024 by 1024.
 *
 * @param used the share of the texture under any face
 * @param overlapping the share under more than one
 * @param mirrored triangles
 * @param outside triangles that reach beyond 0 to 1
 * @param overlaps a grey image that is white where faces overlap; the caller closes its storage
 */
public record UvLayout(
    double used, double overlapping, long mirrored, long outside, Texture overlaps) {
  private static final int SIDE = 1024;
  private static final int COARSE_SIDE = 64;

  /** Exporters round the edge of the image by as much. */
  private static final float SLACK = 1e-4f;

  /**
   * The caller holds a lease on the model.
   *
   * @param sheets groups that each have a texture of their own, and so cannot overlap another
   */
  public static UvLayout of(Collection<List<UvPatch>> sheets, BooleanSupplier unwanted) {
    byte[] most = new byte[SIDE * SIDE];
    long mirrored = 0;
    long outside = 0;
    for (List<UvPatch> sheet : sheets) {
      int[] steps = new int[SIDE * (SIDE + 1)];
      for (UvPatch patch : sheet) {
        float[] uvs = patch.uvs();
        Faces faces = new Faces(patch.primitive());
        for (int i = 0; i < faces.count(); i++) {
          if (i % 4096 == 0 && unwanted.getAsBoolean()) {
            throw new CancellationException();
          }
          mirrored += signedArea(uvs, faces, i) < 0 ? 1 : 0;
          outside +=
              cover(
                      uvs,
                      2 * faces.vertex(i, 0),
                      2 * faces.vertex(i, 1),
                      2 * faces.vertex(i, 2),
                      steps,
                      SIDE)
                  ? 0
                  : 1;
        }
      }
      for (int y = 0; y < SIDE; y++) {
        for (int x = 0, depth = 0; x < SIDE; x++) {
          depth += steps[y * (SIDE + 1) + x];
          most[y * SIDE + x] = (byte) Math.max(most[y * SIDE + x], Math.min(depth, 2));
        }
      }
    }
    Storage storage = new Storage();
    ByteBuffer mask = storage.allocate(most.length);
    int[] counts = new int[3];
    for (int i = 0; i < most.length; i++) {
      counts[most[i]]++;
      mask.put(i, (byte) (most[i] == 2 ? 255 : 0));
    }
    Texture image =
        new Texture(
            new TextureFacts("Overlaps", SIDE, SIDE, 1, false, null),
            PixelFormat.GREY8,
            false,
            List.of(new Texture.Level(SIDE, SIDE, List.of(mask))),
            storage);
    return new UvLayout(
        1 - (double) counts[0] / most.length,
        (double) counts[2] / most.length,
        mirrored,
        outside,
        image);
  }

  /**
   * Tells quickly, on a coarse grid, whether the faces of any one material overlap. Levels of
   * detail do not count.
   */
  public static boolean overlaps(Model model) {
    Map<Integer, int[]> sheets = new HashMap<>();
    BitSet hidden = model.hiddenNodes();
    IntStream.range(0, model.nodes().size())
        .filter(node -> !hidden.get(node) && model.nodes().get(node).level().index() <= 0)
        .map(node -> model.nodes().get(node).mesh())
        .filter(mesh -> mesh >= 0)
        .distinct()
        .mapToObj(model.meshes()::get)
        .flatMap(mesh -> mesh.primitives().stream())
        .filter(part -> part.has(Attribute.UV0) && part.topology() == Primitive.Topology.TRIANGLES)
        .forEach(
            part -> {
              int[] steps =
                  sheets.computeIfAbsent(
                      part.material(), first -> new int[COARSE_SIDE * (COARSE_SIDE + 1)]);
              float[] uvs = part.floats(Attribute.UV0);
              int[] corners = part.corners();
              for (int i = 0; i < corners.length; i += 3) {
                cover(
                    uvs,
                    2 * corners[i],
                    2 * corners[i + 1],
                    2 * corners[i + 2],
                    steps,
                    COARSE_SIDE);
              }
            });
    return sheets.values().stream()
        .anyMatch(
            steps -> {
              int[] cells = new int[3];
              int depth = 0;
              for (int step : steps) {
                depth += step;
                cells[Math.min(2, depth)]++;
              }
              return 100 * cells[2] > cells[1] + cells[2];
            });
  }

  /** Returns where a point of a patch lies on the texture, as x and y. The caller holds a lease. */
  public static Vec3 placeOf(UvPatch patch, Hit hit) {
    Faces faces = new Faces(patch.primitive());
    FloatBuffer uvs =
        Objects.requireNonNull(patch.primitive().attributes().get(patch.set())).asFloatBuffer();
    double[] weights = {hit.weights().x(), hit.weights().y(), hit.weights().z()};
    double u = 0;
    double v = 0;
    for (int corner = 0; corner < 3; corner++) {
      u += weights[corner] * uvs.get(2 * faces.vertex(hit.triangle(), corner));
      v += weights[corner] * uvs.get(2 * faces.vertex(hit.triangle(), corner) + 1);
    }
    TextureBinding.UvTransform by = patch.transform();
    return new Vec3(by.uu() * u + by.uv() * v + by.u0(), by.vu() * u + by.vv() * v + by.v0(), 0);
  }

  /** Is negative for a triangle whose image is mirrored. */
  static double signedArea(float[] uvs, Faces faces, int triangle) {
    int a = 2 * faces.vertex(triangle, 0);
    int b = 2 * faces.vertex(triangle, 1);
    int c = 2 * faces.vertex(triangle, 2);
    return ((double) (uvs[c] - uvs[a]) * (uvs[b + 1] - uvs[a + 1])
            - (double) (uvs[b] - uvs[a]) * (uvs[c + 1] - uvs[a + 1]))
        / 2;
  }

  /**
   * Notes where each row enters and leaves a triangle, and returns whether it lies within 0 to 1.
   */
  private static boolean cover(float[] uvs, int a, int b, int c, int[] steps, int side) {
    float top = Math.min(uvs[a + 1], Math.min(uvs[b + 1], uvs[c + 1]));
    float bottom = Math.max(uvs[a + 1], Math.max(uvs[b + 1], uvs[c + 1]));
    for (int y = cell(top, side), end = cell(bottom, side); y < end; y++) {
      double v = (y + 0.5) / side;
      int first = crossing(uvs, a, b, v, side);
      int second = crossing(uvs, b, c, v, side);
      int third = crossing(uvs, c, a, v, side);
      int from = first < 0 ? third : first;
      int to = second < 0 ? third : second;
      if (from >= 0 && to >= 0) {
        steps[y * (side + 1) + Math.min(from, to)]++;
        steps[y * (side + 1) + Math.max(from, to)]--;
      }
    }
    return Math.min(top, Math.min(uvs[a], Math.min(uvs[b], uvs[c]))) > -SLACK
        && Math.max(bottom, Math.max(uvs[a], Math.max(uvs[b], uvs[c]))) < 1 + SLACK;
  }

  /** Returns -1 if an edge misses a row. It goes from the top, so both faces of an edge agree. */
  private static int crossing(float[] uvs, int one, int other, double v, int side) {
    int upper = uvs[one + 1] < uvs[other + 1] ? one : other;
    int lower = one + other - upper;
    if (v < uvs[upper + 1] || v >= uvs[lower + 1]) {
      return -1;
    }
    return cell(
        uvs[upper]
            + (v - uvs[upper + 1])
                / ((double) uvs[lower + 1] - uvs[upper + 1])
                * ((double) uvs[lower] - uvs[upper]),
        side);
  }

  /** Returns the first cell whose middle is not before a place. */
  private static int cell(double place, int side) {
    return Math.max(0, Math.min(side, (int) Math.ceil(place * side - 0.5)));
  }
}
