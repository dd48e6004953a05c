package dev.backlot.render.scene;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.pose.PartId;
import java.nio.FloatBuffer;
import java.util.Objects;
import java.util.Optional;

/**
 * A primitive's triangles where they lie on a texture.
 *
 * @param set UV0 or UV1, which the primitive has
 */
public record UvPatch(
    PartId part, Primitive primitive, Attribute set, TextureBinding.UvTransform transform) {
  /** Returns u and v for each vertex. */
  public float[] uvs() {
    FloatBuffer stored = Objects.requireNonNull(primitive.attributes().get(set)).asFloatBuffer();
    float[] uvs = new float[stored.remaining()];
    stored.get(uvs);
    for (int i = 0; i < uvs.length; i += 2) {
      double u = uvs[i];
      double v = uvs[i + 1];
      uvs[i] = (float) (transform.uu() * u + transform.uv() * v + transform.u0());
      uvs[i + 1] = (float) (transform.vu() * u + transform.vv() * v + transform.v0());
    }
    return uvs;
  }

  /** Returns a part as its base colour map sees it, if it has triangles with that set of UVs. */
  public static Optional<UvPatch> of(Model model, PartId part, Primitive primitive, int set) {
    Attribute attribute = set == 0 ? Attribute.UV0 : Attribute.UV1;
    TextureBinding map =
        model.materials().get(primitive.material()).textures().get(Material.Slot.BASE_COLOUR);
    return primitive.topology() == Primitive.Topology.TRIANGLES
            && primitive.attributes().containsKey(attribute)
        ? Optional.of(
            new UvPatch(
                part,
                primitive,
                attribute,
                map != null && map.uvSet() == set
                    ? map.transform()
                    : TextureBinding.UvTransform.IDENTITY))
        : Optional.empty();
  }
}
