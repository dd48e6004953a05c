package dev.backlot.importer.usd;

import com.google.gson.JsonPrimitive;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.usd.layer.Spec;
import dev.backlot.importer.usd.stage.Stage;
import dev.backlot.importer.usd.stage.VariantChoices;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads a USD stage: text, crate or package. */
public final class UsdReader {
  private UsdReader() {}

  /** Takes the extensions of the files that count as textures. */
  public static void read(SceneBuilder scene, Set<String> images) throws IOException {
    try {
      fill(scene, images);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static void fill(SceneBuilder scene, Set<String> images) throws IOException {
    String chosen = scene.job().argument("variant");
    VariantChoices variants = new VariantChoices(chosen);
    Stage stage = new Stage(scene.job(), variants, scene::warn);
    Spec root = stage.rootLayer.root;
    double unit = root.number("metersPerUnit", 0.01);
    scene.conventions(
        root.text("upAxis").equalsIgnoreCase("Z") ? ModelFacts.Up.Z : ModelFacts.Up.Y,
        unit > 0 && Double.isFinite(unit) ? unit : 0.01);
    if (root.get("customLayerData", Object.class).orElse(null) instanceof Map<?, ?> data
        && data.get("copyright") instanceof String copyright) {
      scene.model.copyright = copyright;
    }
    scene.job().progress("Composing", 0.2);

    Notes notes = new Notes(scene);
    if (root.has("relocates") || root.has("layerRelocates")) {
      notes.notRead("relocates");
    }
    PrimWalk walk = new PrimWalk(scene, stage, notes);
    new StageNodes(scene).place(walk.roots());
    if (notes.isOnlyALayer()) {
      walk.showMaterials();
    }
    variants.check(scene::warn);
    scene.model.variants.addAll(variants.offered());
    if (!chosen.isEmpty()) {
      scene.model.metadata.put(Model.VARIANT, new JsonPrimitive(chosen).toString());
    }
    stage.files.reportTheRest(
        name -> images.contains(name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)),
        scene.textures()::mention);
    notes.tell();
  }
}
