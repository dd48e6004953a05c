package dev.backlot.importer.reduce;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Primitive;
import dev.backlot.format.Vec3;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a simplification should keep of a mesh's vertices beside their places, as numbers with
 * weights.
 */
final class Qualities {
  private static final float NORMAL_WEIGHT = 0.5f;
  private static final float SKIN_WEIGHT = 0.1f;

  final List<Float> weights = new ArrayList<>();

  /** Where the normals and the UVs begin among a vertex's numbers; -1 if they are not there. */
  final int normals;

  final int uvs;

  private final List<Primitive> parts;
  private final int colours;
  private final int skin;
  private final int morphs;

  /** Takes the longest side of the mesh, by which meshoptimizer measures. */
  Qualities(List<Primitive> parts, List<Material> materials, double extent) {
    this.parts = parts;
    // Which primitive a vertex is of
    weights.add(parts.size() > 1 ? 1f : 0f);
    normals = add(part -> part.has(Attribute.NORMAL), 3, NORMAL_WEIGHT);
    Predicate<Primitive> textured =
        part ->
            part.has(Attribute.UV0)
                && (!materials.get(part.material()).textures().isEmpty()
                    || !part.variants().isEmpty());
    uvs =
        add(
            textured,
            2,
            parts.stream().anyMatch(textured)
                ? (float) (lengthOfUv(parts.stream().filter(textured).toList()) / extent)
                : 0);
    colours = add(part -> part.has(Attribute.COLOUR), 4, 1);
    skin = add(part -> part.has(Attribute.JOINTS) && part.has(Attribute.WEIGHTS), 3, SKIN_WEIGHT);
    morphs = add(part -> !part.morphs().isEmpty(), 3, (float) (1 / extent));
  }

  private int add(Predicate<Primitive> needs, int width, float weight) {
    if (parts.stream().noneMatch(needs)) {
      return -1;
    }
    weights.addAll(Collections.nCopies(width, Float.isFinite(weight) ? weight : 0));
    return weights.size() - width;
  }

  boolean deforms() {
    return skin >= 0 || morphs >= 0;
  }

  /**
   * Returns how far one unit of UV reaches over the surface, so that a slipped texture counts as a
   * moved surface does.
   */
  private static double lengthOfUv(List<Primitive> parts) {
    double surface = 0;
    double image = 0;
    for (Primitive part : parts) {
      float[] p = part.floats(Attribute.POSITION);
      float[] t = part.floats(Attribute.UV0);
      int[] c = part.corners();
      for (int i = 0; i < c.length; i += 3 * Math.max(1, c.length / 30_000)) {
        Vec3 a = Vec3.of(p, c[i]);
        surface += Vec3.of(p, c[i + 1]).minus(a).cross(Vec3.of(p, c[i + 2]).minus(a)).length();
        double u = t[2 * c[i]];
        double v = t[2 * c[i] + 1];
        image +=
            Math.abs(
                (t[2 * c[i + 1]] - u) * (t[2 * c[i + 2] + 1] - v)
                    - (t[2 * c[i + 2]] - u) * (t[2 * c[i + 1] + 1] - v));
      }
    }
    return Math.sqrt(surface / image);
  }

  float[] values() {
    int stride = weights.size();
    float[] values = new float[stride * parts.stream().mapToInt(Primitive::vertexCount).sum()];
    int start = 0;
    for (int number = 0; number < parts.size(); number++) {
      Primitive part = parts.get(number);
      for (int i = 0; i < part.vertexCount(); i++) {
        values[start + i * stride] = number;
      }
      copy(part.floats(Attribute.NORMAL), 3, values, start + normals);
      copy(uvs < 0 ? new float[0] : part.floats(Attribute.UV0), 2, values, start + uvs);
      if (part.has(Attribute.COLOUR)) {
        ByteBuffer stream = part.stream(Attribute.COLOUR);
        for (int i = 0; i < 4 * part.vertexCount(); i++) {
          values[start + i / 4 * stride + colours + i % 4] = stream.getChar(2 * i) / 65535f;
        }
      }
      if (part.has(Attribute.JOINTS) && part.has(Attribute.WEIGHTS)) {
        addSkin(part, values, start + skin);
      }
      addMorphs(part, values, start + morphs);
      start += stride * part.vertexCount();
    }
    return values;
  }

  private void copy(float[] from, int width, float[] values, int start) {
    for (int i = 0; i < from.length; i++) {
      values[start + i / width * weights.size() + i % width] =
          Float.isFinite(from[i]) ? from[i] : 0;
    }
  }

  /**
   * Each joint has a point of its own, so a vertex's blend of those changes where its weights do.
   */
  private void addSkin(Primitive part, float[] values, int start) {
    ByteBuffer joints = part.stream(Attribute.JOINTS);
    float[] shares = part.floats(Attribute.WEIGHTS);
    for (int i = 0; i < shares.length; i++) {
      int point = (joints.getChar(2 * i) + 1) * 0x9E3779B1;
      for (int axis = 0; axis < 3; axis++) {
        values[start + i / 4 * weights.size() + axis] +=
            shares[i] * (point >>> (8 + 8 * axis) & 255) / 255f;
      }
    }
  }

  /** Sums up the farthest that any target moves a vertex. */
  private void addMorphs(Primitive part, float[] values, int start) {
    for (MorphOffsets morph : part.morphs()) {
      float[] offsets = Vertices.floats(morph.positions());
      for (int i = 0; i < offsets.length; i++) {
        int at = start + morph.vertex(i / 3) * weights.size() + i % 3;
        values[at] = Math.abs(offsets[i]) > Math.abs(values[at]) ? offsets[i] : values[at];
      }
    }
  }
}
