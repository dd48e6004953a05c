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
    Storage storage) {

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
