package dev.backlot.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.backlot.format.Bounds;
import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec4;
import dev.backlot.render.pose.Extent;
import dev.backlot.render.pose.Poses;
import dev.backlot.render.scene.Pose;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The fields of {@code inspect --json} for which the model itself must be read. */
final class ModelFields {
  private final Model model;
  private final Poses poses;

  ModelFields(Model model) {
    this.model = model;
    poses = new Poses(model);
  }

  /** Takes how many poses of each clip to give. */
  void addTo(JsonObject fields, int poseCount) {
    ModelFacts facts = model.facts();
    fields.addProperty("up", (model.extras().upsideDown() ? "-" : "") + facts.up());
    fields.addProperty("metresPerUnit", facts.metresPerUnit() > 0 ? facts.metresPerUnit() : null);
    measure(Pose.REST).asMap().forEach(fields::add);
    fields.add(
        "clips",
        array(IntStream.range(0, model.clips().size()).mapToObj(clip -> clip(clip, poseCount))));
    fields.add("materials", array(model.materials().stream().map(this::material)));
  }

  private JsonObject clip(int index, int poseCount) {
    Clip clip = model.clips().get(index);
    JsonObject json = new JsonObject();
    json.addProperty("name", clip.name());
    json.add("seconds", Inspection.number(clip.seconds()));
    if (poseCount > 0) {
      json.add(
          "poses",
          array(
              IntStream.range(0, poseCount)
                  .mapToObj(
                      i ->
                          measure(
                              new Pose(index, (i + 0.5) / poseCount * clip.seconds(), Map.of())))));
    }
    return json;
  }

  private JsonObject measure(Pose pose) {
    Extent extent = Extent.of(poses.at(pose, false).pieces());
    Bounds box = extent.box().isEmpty() ? model.facts().bounds() : extent.box().bounds();
    JsonObject json = new JsonObject();
    json.add("min", numbers(box.min().x(), box.min().y(), box.min().z()));
    json.add("max", numbers(box.max().x(), box.max().y(), box.max().z()));
    json.add("centre", numbers(extent.centre().x(), extent.centre().y(), extent.centre().z()));
    return json;
  }

  private JsonObject material(Material material) {
    JsonObject maps = new JsonObject();
    BiConsumer<Enum<?>, TextureBinding> add =
        (use, map) -> maps.addProperty(camelCase(use), model.textures().get(map.texture()).name());
    new TreeMap<>(material.textures())
        .forEach(
            (slot, map) ->
                (slot == Slot.METALLIC_ROUGHNESS
                        ? List.of(Slot.METALLIC, Slot.ROUGHNESS)
                        : List.of(slot))
                    .forEach(use -> add.accept(use, map)));
    new TreeMap<>(material.layers().textures()).forEach(add);
    Vec4 base = material.baseColour();
    JsonObject json = new JsonObject();
    json.addProperty("name", material.name());
    json.add("baseColour", numbers(base.x(), base.y(), base.z(), base.w()));
    json.add("metallic", Inspection.number(material.metallic()));
    json.add("roughness", Inspection.number(material.roughness()));
    json.add("maps", maps);
    return json;
  }

  private static String camelCase(Enum<?> constant) {
    return Pattern.compile("_(.)")
        .matcher(constant.name().toLowerCase(Locale.ROOT))
        .replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
  }

  private static JsonArray numbers(double... values) {
    return array(DoubleStream.of(values).mapToObj(Inspection::number));
  }

  private static JsonArray array(Stream<? extends JsonElement> values) {
    JsonArray array = new JsonArray();
    values.forEach(array::add);
    return array;
  }
}
