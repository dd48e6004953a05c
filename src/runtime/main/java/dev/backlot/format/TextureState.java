package dev.backlot.format;

/** What stands behind one of a model's texture links. */
public sealed interface TextureState {
  /** The texture is there. */
  record Ready(Texture texture) implements TextureState {}

  /** Why there is no texture to draw, from the mildest reason to the gravest. */
  enum Absent implements TextureState {
    /** Drawn as plain grey. */
    LOADING,
    /** Drawn with orange stripes. */
    FAILED,
    /** Drawn with magenta checks. */
    MISSING
  }
}
