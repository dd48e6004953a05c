package dev.backlot.format;

import dev.backlot.format.internal.MaterialPointers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A scene, ready for upload.
 *
 * @param nodes parents before their children
 * @param standIns empty for a light model; otherwise a simplified form of each of {@code meshes},
 *     with the same primitives in the same order
 * @param storage owns every buffer of this model
 * @param extras what only some models have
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
    Storage storage,
    Extras extras) {
  /** Makes a model with no extras. */
  public Model(
      ModelFacts facts,
      List<Node> nodes,
      List<Mesh> meshes,
      List<Mesh> standIns,
      List<Material> materials,
      List<TextureLink> textures,
      List<Skin> skins,
      List<Clip> clips,
      Storage storage) {
    this(facts, nodes, meshes, standIns, materials, textures, skins, clips, storage, Extras.NONE);
  }

  /** Returns a model that shares all with this one but its extras. */
  public Model with(Extras others) {
    return new Model(
        facts, nodes, meshes, standIns, materials, textures, skins, clips, storage, others);
  }

  /** Returns a model that shares all with this one but its materials and their textures. */
  public Model with(List<Material> others, List<TextureLink> links) {
    return new Model(facts, nodes, meshes, standIns, others, links, skins, clips, storage, extras);
  }

  /**
   * Returns this model with the materials of one of its {@linkplain Extras#variants variants}. The
   * two share their storage.
   */
  public Model inVariant(Variant variant) {
    List<Mesh> swapped = variant.applyTo(meshes);
    return new Model(
        facts,
        nodes,
        swapped,
        variant.applyTo(standIns),
        materials,
        textures,
        skins,
        clips,
        storage,
        extras
            .withTrees(rekeyed(extras.trees(), variant, swapped))
            .withPolygons(rekeyed(extras.polygons(), variant, swapped)));
  }

  private <T> Map<Primitive, T> rekeyed(
      Map<Primitive, T> before, Variant variant, List<Mesh> swapped) {
    Map<Primitive, T> values = new HashMap<>(before);
    for (Variant.Swap swap : variant.swaps()) {
      T value = values.remove(meshes.get(swap.mesh()).primitives().get(swap.primitive()));
      if (value != null) {
        values.put(swapped.get(swap.mesh()).primitives().get(swap.primitive()), value);
      }
    }
    return values;
  }

  /** Returns the nodes, with the meshes and the skins of the hidden ones put back. */
  public List<Node> allNodes() {
    if (extras.concealed().isEmpty()) {
      return nodes;
    }
    List<Node> all = new ArrayList<>(nodes);
    for (Extras.Concealed each : extras.concealed()) {
      Node node = nodes.get(each.node());
      all.set(
          each.node(),
          new Node(node.name(), node.parent(), node.transform(), each.mesh(), each.skin()));
    }
    return Collections.unmodifiableList(all);
  }

  /** Returns the materials as a clip's {@linkplain Extras#tracks tracks} have them at a time. */
  public List<Material> materialsAt(int clip, double seconds) {
    Map<Integer, Map<String, double[]>> values = new HashMap<>();
    for (Track track : extras.tracks()) {
      if (track.clip() == clip && track.subject() == Track.Subject.MATERIAL) {
        values
            .computeIfAbsent(track.index(), material -> new HashMap<>())
            .put(track.property(), track.valueAt(seconds));
      }
    }
    if (values.isEmpty()) {
      return materials;
    }
    List<Material> changed = new ArrayList<>(materials);
    values.forEach(
        (index, own) -> changed.set(index, MaterialPointers.apply(materials.get(index), own)));
    return Collections.unmodifiableList(changed);
  }

  public Model {
    nodes = List.copyOf(nodes);
    meshes = List.copyOf(meshes);
    standIns = List.copyOf(standIns);
    materials = List.copyOf(materials);
    textures = List.copyOf(textures);
    skins = List.copyOf(skins);
    clips = List.copyOf(clips);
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
}
