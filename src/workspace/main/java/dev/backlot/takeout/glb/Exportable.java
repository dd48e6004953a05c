package dev.backlot.takeout.glb;

import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.TexturedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A model that is to be written.
 *
 * @param files where the image of each of its textures is
 */
public record Exportable(String name, TexturedModel content, List<Optional<Path>> files) {
  public Model model() {
    return content.model();
  }

  public Exportable with(Model other) {
    return new Exportable(name, new TexturedModel(other, content.textures()), files);
  }

  /** Tells whether any material reads a texture's alpha. */
  public boolean readsAlphaOf(int texture) {
    return model().materials().stream()
        .anyMatch(
            material ->
                material.textures().entrySet().stream()
                    .anyMatch(
                        map ->
                            map.getValue().texture() == texture
                                && switch (map.getKey()) {
                                  case BASE_COLOUR -> material.alpha() != Material.Alpha.OPAQUE;
                                  case METALLIC_ROUGHNESS, NORMAL, OCCLUSION, EMISSIVE -> false;
                                  default -> true;
                                }));
  }
}
