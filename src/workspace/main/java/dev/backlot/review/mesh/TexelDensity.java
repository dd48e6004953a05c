package dev.backlot.review.mesh;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureLink;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Piece;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import dev.backlot.render.pose.Faces;
import dev.backlot.render.scene.UvPatch;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** How many pixels of its base colour maps a metre of a model's surface gets. */
public final class TexelDensity {
  private TexelDensity() {}

  /**
   * What one map covers.
   *
   * @param uvArea in whole images
   */
  public record Cover(String map, double uvArea, double squareMetres) {}

  /** Measures a model at rest. Takes what to call each of its textures. */
  public static List<Cover> covers(Model model, Function<TextureLink, String> names) {
    if (model.materials().stream()
        .noneMatch(each -> each.textures().containsKey(Material.Slot.BASE_COLOUR))) {
      return List.of();
    }
    double unit = model.facts().unitInMetres();
    Map<Integer, double[]> areas = new TreeMap<>();
    for (Piece piece : new PosedModel(model, Pose.REST).pieces()) {
      Primitive primitive = piece.primitive();
      TextureBinding map =
          model.materials().get(primitive.material()).textures().get(Material.Slot.BASE_COLOUR);
      if (map != null) {
        UvPatch.of(
                model,
                piece.part(),
                primitive,
                primitive.attributes().containsKey(Attribute.UV1) ? map.uvSet() : 0)
            .ifPresent(
                patch ->
                    add(
                        piece,
                        patch.uvs(),
                        areas.computeIfAbsent(map.texture(), key -> new double[2])));
      }
    }
    return areas.entrySet().stream()
        .map(
            each ->
                new Cover(
                    names.apply(model.textures().get(each.getKey())),
                    each.getValue()[0],
                    each.getValue()[1] * unit * unit))
        .toList();
  }

  private static void add(Piece piece, float[] uvs, double[] sums) {
    Faces faces = new Faces(piece.primitive());
    float[] positions = piece.offsets();
    for (int i = 0; i < faces.count(); i++) {
      double flat = Math.abs(UvLayout.signedArea(uvs, faces, i));
      Vec3 a = Vec3.of(positions, faces.vertex(i, 0));
      sums[0] += Double.isFinite(flat) ? flat : 0;
      sums[1] +=
          Vec3.of(positions, faces.vertex(i, 1))
                  .minus(a)
                  .cross(Vec3.of(positions, faces.vertex(i, 2)).minus(a))
                  .length()
              / 2;
    }
  }

  /** Takes each map's number of pixels, or 0 if it cannot be read. Returns pixels a metre. */
  public static OptionalDouble of(List<Cover> covers, ToLongFunction<String> pixels) {
    double texels = 0;
    double surface = 0;
    for (Cover cover : covers) {
      long count = pixels.applyAsLong(cover.map);
      texels += count * cover.uvArea;
      surface += count > 0 ? cover.squareMetres : 0;
    }
    return surface > 0 ? OptionalDouble.of(Math.sqrt(texels / surface)) : OptionalDouble.empty();
  }
}
