package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import dev.backlot.format.Track;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** A model's clips. */
record GlbClips(GlbDocument document, Model model, GlbNodes nodes, GlbMaterials materials) {
  void write(int index) {
    Clip clip = model.clips().get(index);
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
    for (Track track : model.extras().tracks()) {
      List<JsonObject> targets = track.clip() == index ? targets(track) : List.of();
      if (!targets.isEmpty()) {
        samplers.add(sampler(track, early));
      }
      targets.forEach(
          target -> channels.put(target, object("sampler", samplers.size() - 1, "target", target)));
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

  private List<JsonObject> targets(Track track) {
    boolean ofNode = track.subject() == Track.Subject.NODE;
    if (ofNode && track.property().equals(Track.WEIGHTS)) {
      return nodes.showing(track.index()).stream()
          .map(node -> object("node", node, "path", "weights"))
          .toList();
    }
    String list = ofNode ? "nodes" : "materials";
    List<JsonObject> targets = new ArrayList<>();
    for (int owner : ofNode ? List.of(track.index()) : materials.copiesOf(track.index())) {
      if (makeWay(document.get(list, owner), track.property())) {
        JsonObject target = object("path", "pointer");
        document.extend(
            target,
            "KHR_animation_pointer",
            object("pointer", "/" + list + "/" + owner + "/" + track.property()));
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

  private JsonObject sampler(Track track, float early) {
    ByteBuffer values = Repairs.finite(track.values());
    boolean cubic = track.interpolation() == Clip.Interpolation.CUBIC;
    int keys = track.times().limit() / 4;
    int output;
    if (track.property().equals(Track.VISIBLE)) {
      ByteBuffer flags = ByteBuffer.allocate(keys);
      IntStream.range(0, keys)
          .forEach(key -> flags.put(key, (byte) (values.getFloat(4 * key) == 0 ? 0 : 1)));
      output = document.accessor(flags, GlbDocument.UBYTE, 1, GlbDocument.NO_TARGET, false, false);
    } else {
      int width =
          track.subject() == Track.Subject.NODE ? 1 : values.limit() / 4 / keys / (cubic ? 3 : 1);
      output = document.floats(values, width, GlbDocument.NO_TARGET, false);
    }
    return sampler(track.times(), early, output, track.interpolation());
  }

  private JsonObject sampler(
      ByteBuffer times, float early, int output, Clip.Interpolation between) {
    return object(
        "input",
        document.floats(rising(Repairs.finite(times), early), 1, GlbDocument.NO_TARGET, true),
        "output",
        output,
        "interpolation",
        between == Clip.Interpolation.CUBIC ? "CUBICSPLINE" : between.name());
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
    boolean flattened = !cubic && channel.interpolation() == Clip.Interpolation.CUBIC;
    return sampler(
        channel.times(),
        early,
        document.floats(values, width, GlbDocument.NO_TARGET, false),
        flattened ? Clip.Interpolation.LINEAR : channel.interpolation());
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
