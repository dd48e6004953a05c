package dev.backlot.format.pose;

import java.util.Map;
import java.util.Set;

/**
 * A moment of a model's animation.
 *
 * @param clip an index into the model's clips, or -1 for the rest pose
 * @param morphs weights that take the place of the clip's and the mesh's own
 * @param revealed nodes that are shown though the file hides them
 */
public record Pose(int clip, double seconds, Map<Morph, Double> morphs, Set<Integer> revealed) {
  public static final Pose REST = new Pose(-1, 0, Map.of());

  public Pose {
    morphs = Map.copyOf(morphs);
    revealed = Set.copyOf(revealed);
  }

  public Pose(int clip, double seconds, Map<Morph, Double> morphs) {
    this(clip, seconds, morphs, Set.of());
  }

  /** One morph target of one mesh. */
  public record Morph(int mesh, int target) {}
}
