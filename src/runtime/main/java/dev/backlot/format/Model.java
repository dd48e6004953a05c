package dev.backlot.format;

import dev.backlot.format.pose.Extent;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scene, ready for upload, with all that its source means.
 *
 * @param nodes parents before their children
 * @param standIns empty for a light model; otherwise a simplified form of each of {@code meshes},
 *     with the same primitives in the same order
 * @param variants the names of its other looks. See {@link #inVariant}.
 * @param viewpoints the file's cameras, in its order
 * @param copyright the source's own words, or empty
 * @param metadata what the source says and Backlot does not interpret: JSON texts by their paths in
 *     glTF, such as "extras" or "extensions/OMI_physics_body"
 * @param storage owns every buffer of this model
 */
public record Model(
    ModelFacts facts,
    List<Node> nodes,
    List<Mesh> meshes,
    List<Mesh> standIns,
    List<Material> materials,
    List<TextureLink> textures,
    List<Skin> skins,
    List<Clip> clips,
    List<String> variants,
    List<Light> lights,
    List<Viewpoint> viewpoints,
    String copyright,
    Map<String, String> metadata,
    Storage storage) {
  /**
   * The key of the {@link #metadata} that says "material", "atlas" or "font" if the source is that,
   * and has no mesh of its own.
   */
  public static final String SHOWS = "extras/shows";

  /** The key of the {@link #metadata} that names the USD variants which it was compiled with. */
  public static final String VARIANT = "extras/variant";

  // What one of each takes on the heap, with its name, its vectors and its views of buffers.
  private static final long NODE_BYTES = 240;
  private static final long PRIMITIVE_BYTES = 500;
  private static final long MATERIAL_BYTES = 400;
  private static final long CHANNEL_BYTES = 160;

  public Model {
    nodes = List.copyOf(nodes);
    meshes = List.copyOf(meshes);
    standIns = List.copyOf(standIns);
    materials = List.copyOf(materials);
    textures = List.copyOf(textures);
    skins = List.copyOf(skins);
    clips = List.copyOf(clips);
    variants = List.copyOf(variants);
    lights = List.copyOf(lights);
    viewpoints = List.copyOf(viewpoints);
    metadata = Map.copyOf(metadata);
  }

  /** Returns a model that shares this one's storage and facts, with changes that move no vertex. */
  public Model edit(Consumer<Builder> change) {
    Builder copy = toBuilder();
    change.accept(copy);
    return copy.build(facts);
  }

  public Builder toBuilder() {
    Builder copy = new Builder(storage);
    copy.nodes.addAll(nodes);
    copy.meshes.addAll(meshes);
    copy.standIns.addAll(standIns);
    copy.materials.addAll(materials);
    copy.textures.addAll(textures);
    copy.skins.addAll(skins);
    copy.clips.addAll(clips);
    copy.variants.addAll(variants);
    copy.lights.addAll(lights);
    copy.viewpoints.addAll(viewpoints);
    copy.metadata.putAll(metadata);
    copy.copyright = copyright;
    copy.up = facts.up();
    copy.metresPerUnit = facts.metresPerUnit();
    return copy;
  }

  /** Returns this model with the materials of one of its variants. */
  public Model inVariant(String name) {
    return edit(
        model ->
            model.changePrimitives(
                own ->
                    own.withMaterials(
                        own.variants().getOrDefault(name, own.material()), own.variants())));
  }

  /**
   * Returns this model with each grey normal map as a {@code HEIGHT} map. OBJ and FBX files give
   * both kinds as "bump", and only the image tells them apart.
   *
   * @param isGrey takes an index into {@link #textures}. See {@link TextureFacts#isGrey}.
   */
  public Model withHeightMaps(IntPredicate isGrey) {
    Predicate<Material> mistaken =
        material ->
            Optional.ofNullable(material.textures().get(Material.Slot.NORMAL))
                .filter(map -> isGrey.test(map.texture()))
                .isPresent();
    return materials.stream().noneMatch(mistaken)
        ? this
        : edit(
            model ->
                model.materials.replaceAll(
                    material ->
                        !mistaken.test(material)
                            ? material
                            : material.edit(
                                own ->
                                    own.textures.put(
                                        Material.Slot.HEIGHT,
                                        own.textures.remove(Material.Slot.NORMAL)))));
  }

  /** Returns the nodes that are not drawn at rest: the hidden ones, and all below them. */
  public BitSet hiddenNodes() {
    BitSet hidden = new BitSet();
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      hidden.set(i, node.hidden() || (node.parent() >= 0 && hidden.get(node.parent())));
    }
    return hidden;
  }

  /** Returns each stored primitive once, but for the stand-ins. */
  public Stream<Primitive> primitives() {
    return meshes.stream().flatMap(mesh -> mesh.primitives().stream());
  }

  /** Returns about how much memory it takes, without its textures. */
  public long bytes() {
    long primitives =
        Stream.concat(meshes.stream(), standIns.stream())
            .mapToLong(mesh -> mesh.primitives().size() * (1L + mesh.morphs().size()))
            .sum();
    long channels = clips.stream().mapToLong(clip -> clip.channels().size()).sum();
    return storage.bytes()
        + NODE_BYTES * nodes.size()
        + PRIMITIVE_BYTES * primitives
        + MATERIAL_BYTES * materials.size()
        + CHANNEL_BYTES * channels;
  }

  /**
   * It is equal only to itself: comparing buffers would be slow, and unsafe once they are freed.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  /** A model in the making. Its fields mean what the model's and its facts' do. */
  public static final class Builder {
    public final List<Node> nodes = new ArrayList<>();
    public final List<Mesh> meshes = new ArrayList<>();
    public final List<Mesh> standIns = new ArrayList<>();
    public final List<Material> materials = new ArrayList<>();
    public final List<TextureLink> textures = new ArrayList<>();
    public final List<Skin> skins = new ArrayList<>();
    public final List<Clip> clips = new ArrayList<>();
    public final List<String> variants = new ArrayList<>();
    public final List<Light> lights = new ArrayList<>();
    public final List<Viewpoint> viewpoints = new ArrayList<>();
    public final Map<String, String> metadata = new HashMap<>();
    public final Storage storage;
    public String copyright = "";
    public ModelFacts.Up up = ModelFacts.Up.Y;
    public double metresPerUnit;

    public Builder(Storage storage) {
      this.storage = storage;
    }

    /** Adds a root node that shows one primitive, and the material that this names. */
    public Builder add(String name, Primitive primitive, Material material) {
      nodes.add(new Node(name, -1, Transform.IDENTITY, meshes.size(), -1));
      meshes.add(new Mesh(name, List.of(primitive.withMaterials(materials.size(), Map.of()))));
      materials.add(material);
      return this;
    }

    /** Changes every primitive, those of the stand-ins too. */
    public void changePrimitives(UnaryOperator<Primitive> change) {
      for (List<Mesh> all : List.of(meshes, standIns)) {
        all.replaceAll(mesh -> mesh.with(mesh.primitives().stream().map(change).toList()));
      }
    }

    /** Measures the model, and returns it. */
    public Model build() {
      Model unmeasured = build(new ModelFacts(0, 0, 0, 0, Bounds.NONE, 0, up, metresPerUnit));
      PosedModel rest = new PosedModel(unmeasured, Pose.REST);
      Extent extent = Extent.of(rest);
      ToLongFunction<Primitive.Topology> drawn =
          kind -> rest.pieces().stream().mapToLong(piece -> piece.primitive().count(kind)).sum();
      return build(
          new ModelFacts(
              drawn.applyAsLong(Primitive.Topology.TRIANGLES),
              unmeasured.primitives().mapToLong(Primitive::vertexCount).sum(),
              drawn.applyAsLong(Primitive.Topology.LINES),
              drawn.applyAsLong(Primitive.Topology.POINTS),
              extent.bounds(),
              extent.area(),
              up,
              metresPerUnit));
    }

    /** Returns the model, with facts that are known already. */
    public Model build(ModelFacts facts) {
      return new Model(
          facts,
          nodes,
          meshes,
          standIns,
          materials,
          textures,
          skins,
          clips,
          variants,
          lights,
          viewpoints,
          copyright,
          metadata,
          storage);
    }
  }
}
