package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.LoadException;
import dev.backlot.format.Model;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Applies {@link Content#VARIANT}, which is the loader's option and no compiler's argument. */
final class Variants {
  private Variants() {}

  static Map<String, String> without(Map<String, String> options) {
    Map<String, String> others = new HashMap<>(options);
    others.remove(Content.VARIANT);
    return others;
  }

  /** Frees the model if it has no such variant. */
  static Model chosen(Model model, AssetId<?> id) throws LoadException {
    String name = id.options().get(Content.VARIANT);
    if (name == null || name.isEmpty()) {
      return model;
    }
    List<String> names = model.variants();
    if (!names.contains(name)) {
      model.storage().close();
      throw new LoadException(
          LoadException.Reason.UNSUPPORTED,
          "It has no variant \""
              + name
              + "\""
              + (names.isEmpty() ? "." : ", only " + String.join(", ", names) + "."));
    }
    return model.inVariant(name);
  }

  /** Returns the textures that only a variant which is not chosen would draw. */
  static Set<Integer> idleTextures(Model model, AssetId<?> id) {
    Set<Integer> idle = new HashSet<>();
    if (!model.variants().isEmpty() && !"".equals(id.options().get(Content.VARIANT))) {
      model
          .materials()
          .forEach(
              material -> material.textures().values().forEach(map -> idle.add(map.texture())));
      model
          .primitives()
          .flatMap(
              primitive -> model.materials().get(primitive.material()).textures().values().stream())
          .forEach(map -> idle.remove(map.texture()));
    }
    return idle;
  }
}
