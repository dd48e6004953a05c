package dev.backlot.format;

/**
 * How a material samples a texture.
 *
 * @param texture an index into {@link Model#textures()}
 * @param uvSet the number of a set of {@linkplain Attribute#uvs UVs}
 * @param strength a normal map's scale or an occlusion map's strength; otherwise 1
 */
public record TextureBinding(
    int texture,
    int uvSet,
    double strength,
    Sampler sampler,
    UvTransform transform,
    Channel channel) {
  /** Makes one that reads the channels that its slot usually does. */
  public TextureBinding(
      int texture, int uvSet, double strength, Sampler sampler, UvTransform transform) {
    this(texture, uvSet, strength, sampler, transform, Channel.USUAL);
  }

  /** Returns a binding with the first UV set, repeating and smoothly filtered. */
  public static TextureBinding of(int texture) {
    return new TextureBinding(texture, 0, 1, Sampler.DEFAULT, UvTransform.IDENTITY, Channel.USUAL);
  }

  /** Returns whether its image's integer RGB values are read as sRGB in a slot. */
  public boolean srgb(Material.Slot slot) {
    return slot.srgb() != channel.otherSpace;
  }

  public TextureBinding withTexture(int value) {
    return new TextureBinding(value, uvSet, strength, sampler, transform, channel);
  }

  public TextureBinding withUvSet(int value) {
    return new TextureBinding(texture, value, strength, sampler, transform, channel);
  }

  public TextureBinding withStrength(double value) {
    return new TextureBinding(texture, uvSet, value, sampler, transform, channel);
  }

  public TextureBinding with(Sampler value) {
    return new TextureBinding(texture, uvSet, strength, value, transform, channel);
  }

  public TextureBinding with(UvTransform value) {
    return new TextureBinding(texture, uvSet, strength, sampler, value, channel);
  }

  public TextureBinding with(Channel value) {
    return new TextureBinding(texture, uvSet, strength, sampler, transform, value);
  }

  /**
   * Singles out a channel, whose value becomes {@code value * scale + bias}. A slot for one number
   * reads that channel. A normal map changes it, and the base colour may so change its alpha.
   *
   * @param index 0 to 3 for red to alpha, or -1 for what the slot usually reads
   * @param otherSpace whether the image is linear though its slot is sRGB, or the other way round
   */
  public record Channel(int index, double scale, double bias, boolean otherSpace) {
    public Channel(int index, double scale, double bias) {
      this(index, scale, bias, false);
    }

    public static final Channel USUAL = new Channel(-1, 1, 0);

    /** For a normal map in DirectX's convention. */
    public static final Channel GREEN_DOWN = new Channel(1, -1, 1);
  }

  /** Wrapping and filtering. */
  public record Sampler(
      Wrap wrapU, Wrap wrapV, boolean smoothMagnify, boolean smoothMinify, boolean mipmaps) {
    public static final Sampler DEFAULT = new Sampler(Wrap.REPEAT, Wrap.REPEAT, true, true, true);
  }

  /** What lies beyond the image's edge. */
  public enum Wrap {
    REPEAT,
    CLAMP,
    MIRROR
  }

  /** The affine map {@code u' = uu*u + uv*v + u0}, {@code v' = vu*u + vv*v + v0}. */
  public record UvTransform(double uu, double uv, double u0, double vu, double vv, double v0) {
    public static final UvTransform IDENTITY = new UvTransform(1, 0, 0, 0, 1, 0);
  }
}
