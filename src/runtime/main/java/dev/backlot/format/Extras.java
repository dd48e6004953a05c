package dev.backlot.format;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What only some models have. Immutable. It is no record, so that more can be added to it. */
public final class Extras {
  /** Those of a plain model. */
  public static final Extras NONE = new Extras();

  private Map<Primitive, BoxTree> trees = Map.of();
  private Map<Primitive, ByteBuffer> polygons = Map.of();
  private Map<Integer, Integer> levels = Map.of();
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
    copy.polygons = polygons;
    copy.levels = levels;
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

  /**
   * Returns a byte for each triangle of the primitives that were cut from larger faces. Bit 0, 1 or
   * 2 is set if the edge that starts at that corner lies inside its face. Read them by index.
   */
  public Map<Primitive, ByteBuffer> polygons() {
    return polygons;
  }

  public Extras withPolygons(Map<Primitive, ByteBuffer> value) {
    return changed(copy -> copy.polygons = Map.copyOf(value));
  }

  /** Returns the level of detail, from 0, of each node that its file puts in such a group. */
  public Map<Integer, Integer> levels() {
    return levels;
  }

  public Extras withLevels(Map<Integer, Integer> value) {
    return changed(copy -> copy.levels = Map.copyOf(value));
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
