package dev.backlot.importer.assembly;

import dev.backlot.format.Node;
import dev.backlot.format.Transform;
import dev.backlot.format.pose.Affine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** One object of a prefab or a scene. An outer file may change any of it, in its own copy. */
public final class SceneObject {
  public String name;

  /** An index into the same {@link Assembly}, or -1. */
  public int parent = -1;

  /** Hides all below it too. */
  public boolean hidden;

  /** Leaves it out, with all below it. */
  public boolean removed;

  public boolean meshHidden;
  public Node.Level level = Node.Level.NONE;
  public @Nullable SharedMesh mesh;

  /** In the place of the mesh's own, by the number of the part. */
  public Map<Integer, Look.Source> looks = Map.of();

  /** Parts from this one on are not drawn. */
  public int drawnParts = Integer.MAX_VALUE;

  /** In the place of the mesh's own, by the number of the morph target. */
  public Map<Integer, Double> weights = Map.of();

  /** The object for each of the mesh's joints; empty to draw it unskinned. */
  public List<Integer> bones = List.of();

  /**
   * An engine moves a model's origins to its pivots, and applies its scale. This leads from the
   * file's frame to that.
   */
  Matrix4dc frame = Frames.SAME;

  /** Whether it comes from a model, whose clips and children need its frame as it is. */
  boolean fromModel;

  /** Whether it is a model's only top node, which a scene places as the model's root. */
  boolean standsForRoot;

  /** Its transform in a model's own terms, until it is moved. */
  @Nullable Transform inFile;

  private Transform place = Transform.IDENTITY;

  public SceneObject(String name) {
    this.name = name;
  }

  /** Returns where it stands in its parent, as the engine has it, in a right-handed frame. */
  public Transform place() {
    return place;
  }

  public Transform.Trs trs() {
    return place instanceof Transform.Trs own ? own : Affine.of(place).split();
  }

  public void move(Transform other) {
    place = other;
    inFile = null;
  }

  public void setLook(int part, Look.Source look) {
    looks = with(looks, part, look);
  }

  public void setWeight(int morph, double weight) {
    weights = with(weights, morph, weight);
  }

  /**
   * Copies share their maps, so none is changed. A mesh has few parts, and the rest mean nothing.
   */
  private static <T> Map<Integer, T> with(Map<Integer, T> before, int key, T value) {
    Map<Integer, T> after = new HashMap<>(before);
    if (key >= 0 && key < 1024) {
      after.put(key, value);
    }
    return after;
  }

  SceneObject copy(int offset) {
    SceneObject copy = new SceneObject(name);
    copy.parent = parent < 0 ? -1 : parent + offset;
    copy.hidden = hidden;
    copy.removed = removed;
    copy.meshHidden = meshHidden;
    copy.level = level;
    copy.mesh = mesh;
    copy.looks = looks;
    copy.drawnParts = drawnParts;
    copy.weights = weights;
    copy.bones = bones.isEmpty() ? bones : bones.stream().map(bone -> bone + offset).toList();
    copy.frame = frame;
    copy.fromModel = fromModel;
    copy.standsForRoot = standsForRoot;
    copy.inFile = inFile;
    copy.place = place;
    return copy;
  }
}
