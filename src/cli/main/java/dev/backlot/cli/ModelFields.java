package dev.backlot.cli;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Model;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.format.pose.Extent;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The fields of {@code inspect --json} for which the model itself must be read. */
record ModelFields(Model model) {
  /** Takes how many poses of each clip to give. */
  void addTo(JsonObject fields, int poseCount) {
    measure(Pose.REST).asMap().forEach(fields::add);
    fields.add(
        "clips",
        Inspection.json(
            IntStream.range(0, model.clips().size())
                .mapToObj(clip -> clip(clip, poseCount))
                .toList()));
    fields.add(
        "materials", Inspection.json(model.materials().stream().map(this::material).toList()));
  }

  private JsonObject clip(int index, int poseCount) {
    Clip clip = model.clips().get(index);
    JsonObject json = new JsonObject();
    json.addProperty("name", clip.name());
    json.add("seconds", Inspection.json(clip.seconds()));
    if (poseCount > 0) {
      json.add(
          "poses",
          Inspection.json(
              IntStream.range(0, poseCount)
                  .mapToObj(
                      i ->
                          measure(
                              new Pose(index, (i + 0.5) / poseCount * clip.seconds(), Map.of())))
                  .toList()));
    }
    return json;
  }

  private JsonObject measure(Pose pose) {
    Extent extent = Extent.of(new PosedModel(model, pose));
    JsonObject json = new JsonObject();
    json.add("min", numbers(extent.bounds().min()));
    json.add("max", numbers(extent.bounds().max()));
    json.add("centre", numbers(extent.centre()));
    return json;
  }

  private JsonObject material(Material material) {
    JsonObject maps = new JsonObject();
    material
        .textures()
        .forEach(
            (slot, map) ->
                (slot == Slot.METALLIC_ROUGHNESS
                        ? List.of(Slot.METALLIC, Slot.ROUGHNESS)
                        : List.of(slot == Slot.HEIGHT ? Slot.NORMAL : slot))
                    .forEach(
                        use ->
                            maps.addProperty(
                                camelCase(use), model.textures().get(map.texture()).name())));
    Vec4 base = material.baseColour();
    JsonObject json = new JsonObject();
    json.addProperty("name", material.name());
    json.add("baseColour", Inspection.json(List.of(base.x(), base.y(), base.z(), base.w())));
    json.add("metallic", Inspection.json(material.metallic()));
    json.add("roughness", Inspection.json(material.roughness()));
    json.add("maps", maps);
    json.addProperty("normalIsHeight", material.textures().containsKey(Slot.HEIGHT));
    return json;
  }

  private static String camelCase(Slot slot) {
    return Pattern.compile(" (.)")
        .matcher(slot.words())
        .replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
  }

  private static JsonElement numbers(Vec3 v) {
    return Inspection.json(List.of(v.x(), v.y(), v.z()));
  }
}
