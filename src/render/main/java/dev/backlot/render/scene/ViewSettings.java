package dev.backlot.render.scene;

import dev.backlot.format.Texture;
import dev.backlot.format.Vec3;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a stage is lit and what is drawn with its models. */
public record ViewSettings(
    ViewMode mode, Backdrop backdrop, Lighting lighting, Set<Overlay> overlays, Gauges gauges) {
  /**
   * What a reviewer measures with.
   *
   * @param density the heat map's target, in pixels a metre
   * @param points on the stage; each is marked, and two are joined
   */
  public record Gauges(double density, List<Vec3> points) {}

  public ViewSettings(ViewMode mode, Backdrop backdrop, Lighting lighting, Set<Overlay> overlays) {
    this(mode, backdrop, lighting, overlays, new Gauges(512, List.of()));
  }

  /** The look of a thumbnail. */
  public static final ViewSettings PLAIN =
      new ViewSettings(
          ViewMode.SHADED,
          Backdrop.TRANSPARENT,
          Lighting.STUDIO,
          Set.of(Overlay.SHADOWS, Overlay.LAMPS));

  public ViewSettings {
    overlays = Set.copyOf(overlays);
  }

  public boolean shows(Overlay overlay) {
    return overlays.contains(overlay);
  }

  /**
   * The light.
   *
   * @param environment a panorama or a cube map, which takes the sky's place
   * @param turn about the vertical, in radians
   * @param exposure in stops
   */
  public record Lighting(
      Sky sky, @Nullable Texture environment, double turn, double exposure, ToneMapping tone) {
    public static final Lighting STUDIO = new Lighting(null, 0, 0);

    public Lighting(@Nullable Texture environment, double turn, double exposure) {
      this(Sky.STUDIO, environment, turn, exposure, ToneMapping.NEUTRAL);
    }
  }

  /** Something that is drawn besides the models. */
  public enum Overlay {
    /** The ground, with the two axes that lie in it. */
    GRID,
    /** Each model's bounding box at rest. */
    BOUNDS,
    SKELETON,
    /** The edges of the file's own faces. */
    WIRE,
    /** Each model's origin, and the selected part's. */
    PIVOT,
    /** A person of 1.8 m. */
    FIGURE,
    /** The environment, in place of the backdrop. */
    SKYBOX,
    /** Puts that out of focus. */
    BLUR,
    /** The key light's and, unless the backdrop is transparent, one on the ground. */
    SHADOWS,
    /** The light of each model's own lamps. */
    LAMPS
  }
}
