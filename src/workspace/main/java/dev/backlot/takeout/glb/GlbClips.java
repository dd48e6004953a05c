package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.format.Clip;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A model's clips. */
record GlbClips(GlbDocument document, GlbNodes nodes, GlbMaterials materials) {
  void write(Clip clip) {
    List<JsonObject> samplers = new ArrayList<>();
    Map<JsonObject, JsonObject> channels = new LinkedHashMap<>(); // glTF has no time before zero.
    float early =
        (float)
            Math.min(
                0,
                clip.channels().stream()
                    .mapToDouble(channel -> Repairs.finite(channel.times()).getFloat(0))
                    .min()
                    .orElse(0));
    for (Clip.Channel channel : clip.channels()) {
      List<JsonObject> targets = channel.width() == 0 ? List.of() : targets(channel);
      if (!targets.isEmpty()) {
        samplers.add(sampler(channel, early));
      }
      targets.forEach(
          target -> channels.put(target, object("sampler", samplers.size() - 1, "target", target)));
    }
    if (channels
        .isEmpty()) { // An animation must move something, so one that does not holds an empty node
      // still.
      JsonObject target = object("node", nodes.child(-1, clip.name()), "path", "translation");
      ByteBuffer end =
          ByteBuffer.allocate(4)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putFloat(0, (float) Math.max(0, clip.seconds()));
      samplers.add(
          sampler(
              new Clip.Channel(
                  0,
                  Clip.Property.TRANSLATION,
                  "",
                  Clip.Interpolation.STEP,
                  end,
                  ByteBuffer.allocate(12)),
              0));
      channels.put(target, object("sampler", 0, "target", target));
    }
    document.add(
        "animations",
        document.withMetadata(
            object(
                "name",
                clip.name(),
                "samplers",
                samplers,
                "channels",
                List.copyOf(channels.values())),
            clip.metadata()));
  }

  private List<JsonObject> targets(Clip.Channel channel) {
    String path = channel.property().name().toLowerCase(Locale.ROOT);
    return switch (channel.property()) {
      case VISIBLE -> pointers("nodes", List.of(channel.target()), GlbNodes.VISIBLE);
      case MATERIAL ->
          pointers("materials", materials.copiesOf(channel.target()), channel.pointer());
      case WEIGHTS ->
          nodes.showing(channel.target()).stream()
              .map(node -> object("node", node, "path", path))
              .toList();
      default -> List.of(object("node", channel.target(), "path", path));
    };
  }

  private List<JsonObject> pointers(String list, List<Integer> owners, String property) {
    List<JsonObject> targets = new ArrayList<>();
    for (int owner : owners) {
      if (makeWay(document.get(list, owner), property)) {
        JsonObject target = object("path", "pointer");
        document.put(
            target,
            "extensions/KHR_animation_pointer/pointer",
            "/" + list + "/" + owner + "/" + property);
        targets.add(target);
      }
    }
    return targets;
  }

  /** Adds the extensions that a pointer runs through. Returns false if its texture is not there. */
  private boolean makeWay(JsonObject owner, String property) {
    List<String> steps = List.of(property.split("/"));
    JsonObject at = owner;
    for (int i = 0; at != null && i < steps.size() - 1; i++) {
      at =
          steps.get(i).equals("extensions")
              ? document.extension(at, steps.get(++i))
              : at.getAsJsonObject(steps.get(i));
    }
    return at != null;
  }

  private JsonObject sampler(Clip.Channel channel, float early) {
    ByteBuffer values = channel.values();
    Clip.Interpolation between = channel.interpolation();
    if (between == Clip.Interpolation.CUBIC && channel.times().limit() == 4) {
      values = values.slice(values.limit() / 3, values.limit() / 3);
      between = Clip.Interpolation.LINEAR;
    }
    boolean cubic = between == Clip.Interpolation.CUBIC;
    ByteBuffer mended =
        channel.property() == Clip.Property.ROTATION
            ? Repairs.unit(values, 4, cubic ? 4 : 0, cubic ? 12 : 4)
            : Repairs.finite(values);
    int output =
        channel.property() == Clip.Property.VISIBLE
            ? flags(mended)
            : document.accessors.keys(
                mended,
                channel.property() == Clip.Property.WEIGHTS ? 1 : channel.width(),
                channel.property() == Clip.Property.ROTATION && !cubic);
    return object(
        "input",
        document.accessors.floats(
            rising(Repairs.finite(channel.times()), early), 1, GlbDocument.NO_TARGET, true),
        "output",
        output,
        "interpolation",
        cubic ? "CUBICSPLINE" : between.name());
  }

  private int flags(ByteBuffer floats) {
    ByteBuffer flags = ByteBuffer.allocate(floats.limit() / 4);
    for (int key = 0; key < flags.limit(); key++) {
      flags.put(key, (byte) (floats.getFloat(4 * key) == 0 ? 0 : 1));
    }
    return document.accessors.exact(flags, GlbAccessors.UBYTE, 1, GlbDocument.NO_TARGET, false);
  }

  /** Two keys at one time are a jump, which glTF needs a moment for. */
  private static ByteBuffer rising(ByteBuffer times, float early) {
    float least = 0;
    for (int at = 0; at < times.limit(); at += 4) {
      float time = Math.max(least, times.getFloat(at) - early);
      times.putFloat(at, time);
      least = Math.max(Float.MIN_NORMAL, Math.nextUp(time));
    }
    return times;
  }
}
