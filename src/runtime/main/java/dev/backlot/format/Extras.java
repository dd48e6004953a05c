package dev.backlot.format;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What only some models have. Immutable. It is no record, so that more can be added to it. */
public final class Extras {
  /** Those of a plain model. */
  public static final Extras NONE = new Extras();

  private Map<Primitive, BoxTree> trees = Map.of();
  private List<Variant> variants = List.of();
  private List<Light> lights = List.of();
  private List<Viewpoint> viewpoints = List.of();
  private List<Track> tracks = List.of();
  private Set<Integer> hidden = Set.of();
  private List<Concealed> concealed = List.of();
  private boolean upsideDown;

  /**
   * The mesh and the skin of a node that is hidden at rest, and whose {@link Node} names neither.
   */
  public record Concealed(int node, int mesh, int skin) {}

  private Extras() {}

  private Extras changed(Consumer<Extras> change) {
    Extras copy = new Extras();
    copy.trees = trees;
    copy.variants = variants;
    copy.lights = lights;
    copy.viewpoints = viewpoints;
    copy.tracks = tracks;
    copy.hidden = hidden;
    copy.concealed = concealed;
    copy.upsideDown = upsideDown;
    change.accept(copy);
    return copy;
  }

  /** Returns the trees that are stored with the model, by their primitives. */
  public Map<Primitive, BoxTree> trees() {
    return trees;
  }

  public Extras withTrees(Map<Primitive, BoxTree> value) {
    return changed(copy -> copy.trees = Map.copyOf(value));
  }

  public List<Variant> variants() {
    return variants;
  }

  public Extras withVariants(List<Variant> value) {
    return changed(copy -> copy.variants = List.copyOf(value));
  }

  public List<Light> lights() {
    return lights;
  }

  public Extras withLights(List<Light> value) {
    return changed(copy -> copy.lights = List.copyOf(value));
  }

  /** Returns the file's cameras, in its order. */
  public List<Viewpoint> viewpoints() {
    return viewpoints;
  }

  public Extras withViewpoints(List<Viewpoint> value) {
    return changed(copy -> copy.viewpoints = List.copyOf(value));
  }

  public List<Track> tracks() {
    return tracks;
  }

  public Extras withTracks(List<Track> value) {
    return changed(copy -> copy.tracks = List.copyOf(value));
  }

  /** Returns the nodes that the file hides, each with all below it. */
  public Set<Integer> hidden() {
    return hidden;
  }

  /** Returns what those nodes would draw. See {@link Model#allNodes}. */
  public List<Concealed> concealed() {
    return concealed;
  }

  public Extras withHidden(Set<Integer> nodes, List<Concealed> meshes) {
    return changed(
        copy -> {
          copy.hidden = Set.copyOf(nodes);
          copy.concealed = List.copyOf(meshes);
        });
  }

  /** Returns whether up is the negative direction of {@link ModelFacts#up()}. */
  public boolean upsideDown() {
    return upsideDown;
  }

  public Extras withUpsideDown(boolean value) {
    return changed(copy -> copy.upsideDown = value);
  }
}
