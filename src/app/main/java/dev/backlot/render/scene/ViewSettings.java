package dev.backlot.render.scene;

import dev.backlot.format.Texture;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a stage is lit and what is drawn with its models. */
public record ViewSettings(
    ViewMode mode, Backdrop backdrop, Lighting lighting, Set<Overlay> overlays) {
  /** The look of a thumbnail. */
  public static final ViewSettings PLAIN =
      new ViewSettings(ViewMode.SHADED, Backdrop.TRANSPARENT, Lighting.STUDIO, Set.of());

  public ViewSettings {
    overlays = Set.copyOf(overlays);
  }

  /**
   * The light.
   *
   * @param environment a panorama or a cube map; null for the studio, which turns with the camera
   * @param turn about the vertical, in radians
   * @param exposure in stops
   */
  public record Lighting(@Nullable Texture environment, double turn, double exposure) {
    public static final Lighting STUDIO = new Lighting(null, 0, 0);
  }

  /** Something that is drawn besides the models. */
  public enum Overlay {
    /** The ground, with the two axes that lie in it. */
    GRID,
    /** Each model's bounding box at rest. */
    BOUNDS,
    SKELETON,
    /** The environment, in place of the backdrop. */
    SKYBOX
  }
}
