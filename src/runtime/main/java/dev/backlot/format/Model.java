package dev.backlot.format;

import java.util.List;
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
