package dev.backlot.catalog.appearance;

import dev.backlot.base.Srgb;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the colour of points of a model: its base colour and what it gives off, with their maps and
 * its vertex colours.
 */
final class SurfaceColours {
  private final TexturedModel content;
  private final Map<Integer, Optional<TexelReader>> textures = new HashMap<>();
  private final Map<Primitive, Map<Attribute, ByteBuffer>> streams = new HashMap<>();
  private final double[] texel = new double[4];

  /** A place between three vertices, with the shares of the second and the third. */
  record Point(Primitive primitive, int a, int b, int c, double ofB, double ofC) {}

  SurfaceColours(TexturedModel content) {
    this.content = content;
  }

  /** Counts a point by how opaque it is. */
  void add(Point point, double amount, Colour.Tally tally) {
    Material material = content.model().materials().get(point.primitive.material());
    Vec4 base = material.baseColour();
    double[] colour = {base.x(), base.y(), base.z(), base.w()};
    multiply(colour, material.textures().get(Material.Slot.BASE_COLOUR), point);
    for (int channel = 0; channel < 4 && point.primitive.has(Attribute.COLOUR); channel++) {
      colour[channel] *= value(point, Attribute.COLOUR, channel);
    }
    Vec3 glow = material.emissive();
    double[] light = {glow.x(), glow.y(), glow.z(), 1};
    if (glow.largest() > 0) {
      multiply(light, material.textures().get(Material.Slot.EMISSIVE), point);
    }
    double opacity =
        switch (material.alpha()) {
          case OPAQUE -> 1;
          case MASK -> colour[3] >= material.alphaCutoff() ? 1 : 0;
          case BLEND -> colour[3];
        };
    double brightest = 1;
    for (int channel = 0; channel < 3; channel++) {
      colour[channel] += light[channel];
      brightest = Math.max(brightest, colour[channel]);
    }
    tally.add(
        Srgb.fromLinear(colour[0] / brightest),
        Srgb.fromLinear(colour[1] / brightest),
        Srgb.fromLinear(colour[2] / brightest),
        amount * opacity);
  }

  private void multiply(double[] linear, @Nullable TextureBinding map, Point point) {
    TexelReader texels =
        map == null
            ? null
            : textures
                .computeIfAbsent(
                    map.texture(),
                    index ->
                        content
                            .texture(index)
                            .map(texture -> new TexelReader(texture, FactCache.SMALL_TEXTURE)))
                .orElse(null);
    if (map != null && texels != null) {
      Attribute uvs = map.uvSet() == 0 ? Attribute.UV0 : Attribute.uvs(map.uvSet());
      double u = value(point, uvs, 0);
      double v = value(point, uvs, 1);
      TextureBinding.UvTransform t = map.transform();
      texels.read(
          wrapped(t.uu() * u + t.uv() * v + t.u0(), map.sampler().wrapU(), texels.width),
          wrapped(t.vu() * u + t.vv() * v + t.v0(), map.sampler().wrapV(), texels.height),
          texel);
      for (int channel = 0; channel < 4; channel++) {
        linear[channel] *= channel == 3 ? texel[3] : Srgb.toLinear(texel[channel]);
      }
    }
  }

  private static int wrapped(double place, TextureBinding.Wrap wrap, int side) {
    double within =
        switch (wrap) {
          case CLAMP -> place;
          case REPEAT -> place - Math.floor(place);
          case MIRROR -> Math.abs(place - 2 * Math.rint(place / 2));
        };
    return Math.max(0, Math.min(side - 1, (int) (within * side)));
  }

  /** Gives 0 for a stream that the primitive lacks. */
  private double value(Point point, Attribute attribute, int index) {
    ByteBuffer stream =
        streams
            .computeIfAbsent(point.primitive, primitive -> Map.copyOf(primitive.attributes()))
            .get(attribute);
    if (stream == null) {
      return 0;
    }
    IntToDoubleFunction at =
        vertex ->
            attribute.isColours()
                ? stream.getChar(2 * (4 * vertex + index)) / 65535.0
                : stream.getFloat(4 * (2 * vertex + index));
    return (1 - point.ofB - point.ofC) * at.applyAsDouble(point.a)
        + point.ofB * at.applyAsDouble(point.b)
        + point.ofC * at.applyAsDouble(point.c);
  }
}
