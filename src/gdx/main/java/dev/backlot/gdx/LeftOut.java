package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import dev.backlot.format.Clip;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Logs each kind of thing that the adapter does not show, once, with the first model that has it.
 * Safe for any thread.
 */
final class LeftOut {
  private final Set<String> said = ConcurrentHashMap.newKeySet();

  void check(String name, dev.backlot.format.Model model, Materials materials) {
    for (dev.backlot.format.Material material : model.materials()) {
      material.textures().keySet().stream()
          .filter(slot -> !materials.maps().contains(slot))
          .forEach(slot -> say(name, "Maps of " + slot.words()));
      if (!material.layers().factors().isEmpty()) {
        say(name, "Material layers, such as clearcoat and glass,");
      }
      if (material.metallic() > 0 && materials instanceof GdxMaterials) {
        say(name, "Without PbrShaderProvider, reflections of metal");
      }
    }
    if (!materials.morphs() && model.meshes().stream().anyMatch(mesh -> !mesh.morphs().isEmpty())) {
      say(name, "Without PbrShaderProvider, morph targets");
    }
    if (!model.lights().isEmpty() || !model.viewpoints().isEmpty()) {
      say(name, "A model's lights and cameras");
    }
    if (model.clips().stream()
        .flatMap(clip -> clip.channels().stream())
        .anyMatch(
            channel ->
                channel.property() == Clip.Property.VISIBLE
                    || channel.property() == Clip.Property.MATERIAL)) {
      say(name, "Animations of materials and of visibility");
    }
  }

  private void say(String name, String what) {
    if (said.add(what)) {
      Gdx.app.log("Backlot", what + " are left out, first in " + name + ".");
    }
  }
}
