package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.LoadException;
import dev.backlot.format.Model;
import dev.backlot.format.Variant;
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
    if (name == null) {
      return model;
    }
    List<String> names = model.extras().variants().stream().map(Variant::name).toList();
    if (!names.contains(name)) {
      model.storage().close();
      throw new LoadException(
          LoadException.Reason.UNSUPPORTED,
          "It has no variant \""
              + name
              + "\""
              + (names.isEmpty() ? "." : ", only " + String.join(", ", names) + "."));
    }
    return model.inVariant(model.extras().variants().get(names.indexOf(name)));
  }

  /** Returns the textures that only a variant which is not chosen would draw. */
  static Set<Integer> idleTextures(Model model) {
    Set<Integer> idle = new HashSet<>();
    if (!model.extras().variants().isEmpty()) {
      model
          .materials()
          .forEach(material -> material.bindings().forEach(map -> idle.add(map.texture())));
      model.meshes().stream()
          .flatMap(mesh -> mesh.primitives().stream())
          .flatMap(primitive -> model.materials().get(primitive.material()).bindings().stream())
          .forEach(map -> idle.remove(map.texture()));
    }
    return idle;
  }
}
