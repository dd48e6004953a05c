package dev.backlot.format;

/**
 * How a material samples a texture.
 *
 * @param texture an index into {@link Model#textures()}
 * @param uvSet 0 or 1
 * @param strength a normal map's scale or an occlusion map's strength; otherwise 1
 */
public record TextureBinding(
    int texture, int uvSet, double strength, Sampler sampler, UvTransform transform) {

  /** Returns a binding with the first UV set, repeating and smoothly filtered. */
  public static TextureBinding of(int texture) {
    return new TextureBinding(texture, 0, 1, Sampler.DEFAULT, UvTransform.IDENTITY);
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
