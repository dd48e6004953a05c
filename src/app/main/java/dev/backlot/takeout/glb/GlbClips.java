package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A model's clips. */
record GlbClips(GlbDocument document, Model model, GlbNodes nodes) {
  void write(Clip clip) {
    List<JsonObject> samplers = new ArrayList<>();
    Map<JsonObject, JsonObject> channels = new LinkedHashMap<>();
    // glTF has no time before zero.
    float early =
        (float)
            Math.min(
                0,
                clip.channels().stream()
                    .mapToDouble(channel -> Repairs.finite(channel.times()).getFloat(0))
                    .min()
                    .orElse(0));
    for (Clip.Channel channel : clip.channels()) {
      boolean morphs = channel.property() == Clip.Property.WEIGHTS;
      List<Integer> targets =
          !morphs
              ? List.of(channel.node())
              : channel.values().limit() == 0 ? List.of() : nodes.showing(channel.node());
      if (!targets.isEmpty()) {
        samplers.add(sampler(channel, early));
      }
      for (int node : targets) {
        JsonObject target =
            object("node", node, "path", channel.property().name().toLowerCase(Locale.ROOT));
        channels.put(target, object("sampler", samplers.size() - 1, "target", target));
      }
    }
    if (channels.isEmpty()) {
      // An animation must move something, so one that does not holds an empty node still.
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
                  Clip.Interpolation.STEP,
                  end,
                  ByteBuffer.allocate(12)),
              0));
      channels.put(target, object("sampler", 0, "target", target));
    }
    document.add(
        "animations",
        object(
            "name", clip.name(), "samplers", samplers, "channels", List.copyOf(channels.values())));
  }

  private JsonObject sampler(Clip.Channel channel, float early) {
    ByteBuffer values = channel.values();
    boolean cubic = channel.interpolation() == Clip.Interpolation.CUBIC;
    if (cubic && channel.times().limit() == 4) {
      values = values.slice(values.limit() / 3, values.limit() / 3);
      cubic = false;
    }
    int width =
        switch (channel.property()) {
          case TRANSLATION, SCALE -> 3;
          case ROTATION -> 4;
          case WEIGHTS -> 1;
        };
    values =
        width == 4
            ? Repairs.unit(values, 4, cubic ? 4 : 0, cubic ? 12 : 4)
            : Repairs.finite(values);
    return object(
        "input",
        document.floats(
            rising(Repairs.finite(channel.times()), early), 1, GlbDocument.NO_TARGET, true),
        "output",
        document.floats(values, width, GlbDocument.NO_TARGET, false),
        "interpolation",
        cubic
            ? "CUBICSPLINE"
            : channel.interpolation() == Clip.Interpolation.STEP ? "STEP" : "LINEAR");
  }

  /** Two keys at one time are a jump, which glTF needs a moment for. */
  private static ByteBuffer rising(ByteBuffer times, float early) {
    ByteBuffer result = ByteBuffer.allocate(times.limit()).order(ByteOrder.LITTLE_ENDIAN);
    float least = 0;
    for (int at = 0; at < times.limit(); at += 4) {
      float time = Math.max(least, times.getFloat(at) - early);
      result.putFloat(at, time);
      least = Math.max(Float.MIN_NORMAL, Math.nextUp(time));
    }
    return result;
  }
}
