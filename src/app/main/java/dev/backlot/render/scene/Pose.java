package dev.backlot.render.scene;

import java.util.Map;

/**
 * A moment of a model's animation.
 *
 * @param clip an index into the model's clips, or -1 for the rest pose
 * @param morphs weights that take the place of the clip's and the mesh's own
 */
public record Pose(int clip, double seconds, Map<Morph, Double> morphs) {
  public static final Pose REST = new Pose(-1, 0, Map.of());

  public Pose {
    morphs = Map.copyOf(morphs);
  }

  /** One morph target of one mesh. */
  public record Morph(int mesh, int target) {}
}
