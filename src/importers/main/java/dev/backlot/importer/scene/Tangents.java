package dev.backlot.importer.scene;

import dev.backlot.format.Attribute;
import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.format.TextureBinding;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes the tangents that a source lacks. */
final class Tangents {
  /** A heavier mesh gets tangents only if its material has a normal map. */
  private static final int MOST_TRIANGLES_UNASKED = 100_000;

  private Tangents() {}

  /** Takes the part's own material first, and then those of its variants. */
  static void complete(Geometry geometry, List<Material> materials, boolean evenUnasked) {
    TextureBinding normalMap = materials.stream().flatMap(Tangents::needs).findFirst().orElse(null);
    Attribute uvs = Attribute.uvs(normalMap == null ? 0 : normalMap.uvSet());
    if (!geometry.has(Attribute.NORMAL) || !areUsable(geometry)) {
      geometry.attributes.remove(Attribute.TANGENT);
    }
    int triangles = geometry.count(Topology.TRIANGLES);
    if (triangles == 0
        || (normalMap == null && (!evenUnasked || triangles > MOST_TRIANGLES_UNASKED))
        || geometry.has(Attribute.TANGENT)
        || !geometry.has(Attribute.NORMAL)
        || !geometry.has(uvs)) {
      return;
    }
    float[] corners = Meshopt.cornerTangents(geometry, uvs);
    CornerValues values = new CornerValues(geometry, Attribute.TANGENT);
    float[] tangent = new float[4];
    for (int corner = 0; corner < 3 * triangles; corner++) {
      // Only a normal map can show a mirror seam, so only then is it worth more vertices.
      if (normalMap != null || !values.isAssigned(corner)) {
        System.arraycopy(corners, 4 * corner, tangent, 0, 4);
        tangent[0] = Normals.normalize(tangent, 0) == 0 ? 1 : tangent[0];
        // The bitangent points up the image, against v.
        tangent[3] = tangent[3] < 0 ? 1 : -1;
        values.set(corner, tangent);
      }
    }
    values.apply();
  }

  /** Returns the maps that are read along tangents. Anisotropy follows them with no map too. */
  private static Stream<TextureBinding> needs(Material material) {
    Layers layers = material.layers();
    return Stream.of(
            material.textures().get(Material.Slot.NORMAL),
            material.textures().get(Material.Slot.CLEARCOAT_NORMAL),
            material.textures().get(Material.Slot.ANISOTROPY),
            layers.number(Layers.Term.ANISOTROPY) > 0 ? TextureBinding.of(0) : null)
        .filter(Objects::nonNull);
  }

  /** Some exporters write tangents that are all zero or not numbers. */
  private static boolean areUsable(Geometry geometry) {
    float[] tangents = geometry.attributes.getOrDefault(Attribute.TANGENT, new float[0]);
    float sum = 0;
    for (int i = 0; i < tangents.length; i += 4) {
      sum += Math.abs(tangents[i]) + Math.abs(tangents[i + 1]) + Math.abs(tangents[i + 2]);
    }
    return sum > 0 && Float.isFinite(sum);
  }
}
