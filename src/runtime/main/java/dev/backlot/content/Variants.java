package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.LoadException;
import dev.backlot.format.Model;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Applies {@link Content#VARIANT}. A variant of materials is in the compiled file, and the loader
 * chooses it. One of USD, written {@code set=variant}, may change anything, and is compiled apart.
 */
final class Variants {
  private Variants() {}

  /** Returns those of a model's options that the compiler needs. */
  static Map<String, String> arguments(Map<String, String> options) {
    Map<String, String> others = new HashMap<>(options);
    if (!options.getOrDefault(Content.VARIANT, "").contains("=")) {
      others.remove(Content.VARIANT);
    }
    return others;
  }

  /** Frees the model if it has no such variant. */
  static Model chosen(Model model, AssetId<?> id) throws LoadException {
    String name = id.options().get(Content.VARIANT);
    if (name == null
        || name.isEmpty()
        || ("\"" + name + "\"").equals(model.metadata().get(Model.VARIANT))) {
      return model;
    }
    List<String> names = model.variants();
    if (names.contains(name)
        && name.contains("=")
        && model.primitives().allMatch(primitive -> primitive.variants().isEmpty())) {
      model.storage().close();
      throw new LoadException(
          LoadException.Reason.UNSUPPORTED,
          "It was compiled without that variant. Compile it with --arg variant=" + name + ".");
    } else if (!names.contains(name)) {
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
