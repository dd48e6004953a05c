package dev.backlot.importer.usd.stage;

import dev.backlot.importer.usd.layer.ListEdit;
import dev.backlot.importer.usd.layer.Spec;
import dev.backlot.importer.usd.layer.Values;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
    collect(root, all);
    all.remove("");
    return all;
  }

  private static void collect(Spec prim, Set<String> all) {
    for (String field : List.of("references", "payload")) {
      prim.get(field, ListEdit.class).stream()
          .flatMap(edit -> edit.applyTo(List.of(), Optional::of).stream())
          .forEach(item -> all.add(item instanceof Values.Reference arc ? arc.asset() : ""));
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
    prim.children().values().forEach(child -> collect(child, all));
    prim.variantSets().values().forEach(set -> set.values().forEach(each -> collect(each, all)));
  }
}
