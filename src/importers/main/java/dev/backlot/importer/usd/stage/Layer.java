package dev.backlot.importer.usd.stage;

import dev.backlot.importer.usd.layer.ListEdit;
import dev.backlot.importer.usd.layer.Spec;
import dev.backlot.importer.usd.layer.Values;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A layer that has been read. There is one for each file, so it is equal only to itself. */
public final class Layer {
  public final Asset asset;

  /** What it says of itself. Its root prims are the children of this. */
  public final Spec root;

  Layer(Asset asset, Spec root) {
    this.asset = asset;
    this.root = root;
  }

  public double codesPerSecond() {
    double rate = root.number("timeCodesPerSecond", root.number("framesPerSecond", 24));
    return rate > 0 && Double.isFinite(rate) ? rate : 24;
  }

  /** Returns a text that is the same wherever one file is named, without looking for the file. */
  String anchored(String reference) {
    return reference.isEmpty()
        ? ""
        : Usdz.plain(asset.file() + "/" + asset.entry() + "/../" + reference);
  }

  /** Returns every file that it names, in any variant. */
  Set<String> references() {
    Set<String> all = new LinkedHashSet<>();
    root.list("subLayers", Values.Reference.class).forEach(layer -> all.add(layer.asset()));
    forEachPrim(root, prim -> collect(prim, all));
    all.remove("");
    return all;
  }

  /** Adds every path that its relationships and connections name. */
  void addTargets(Set<String> all) {
    forEachPrim(
        root,
        prim -> {
          for (Spec property : prim.properties().values()) {
            all.addAll(listed(property, "targetPaths", String.class));
            all.addAll(listed(property, "connectionPaths", String.class));
          }
        });
  }

  private static void forEachPrim(Spec prim, Consumer<Spec> action) {
    action.accept(prim);
    prim.children().values().forEach(child -> forEachPrim(child, action));
    for (Map<String, Spec> set : prim.variantSets().values()) {
      set.values().forEach(variant -> forEachPrim(variant, action));
    }
  }

  private static <T> List<T> listed(Spec spec, String field, Class<T> type) {
    return spec.get(field, ListEdit.class)
        .map(edit -> Values.listOf(edit.applyTo(List.of(), Optional::of), type))
        .orElse(List.of());
  }

  private static void collect(Spec prim, Set<String> all) {
    for (String field : List.of("references", "payload")) {
      listed(prim, field, Values.Reference.class).forEach(arc -> all.add(arc.asset()));
    }
    for (Spec property : prim.properties().values()) {
      if (property.text("typeName").startsWith("asset")) {
        all.add(property.text("default"));
        all.addAll(property.list("default", String.class));
      }
    }
    if (prim.get("clips", Object.class).orElse(null) instanceof Map<?, ?> sets) {
      for (Object set : sets.values()) {
        if (set instanceof Map<?, ?> clips) {
          all.addAll(Values.listOf(clips.get("assetPaths"), String.class));
          all.add(clips.get("manifestAssetPath") instanceof String manifest ? manifest : "");
        }
      }
    }
  }
}
