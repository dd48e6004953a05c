package dev.backlot.review.clips;

import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import dev.backlot.render.scene.Vectors;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Keeps a character on the spot. It still rises and falls. */
public final class RootMotion {
  private RootMotion() {}

  /** Returns the model with clips whose topmost moving node stays over where it starts. */
  public static Model inPlace(Model model) {
    PosedModel rest = new PosedModel(model, Pose.REST);
    return model.edit(copy -> copy.clips.replaceAll(clip -> inPlace(clip, model, rest)));
  }

  private static Clip inPlace(Clip clip, Model model, PosedModel rest) {
    Set<Integer> moving =
        clip.channels().stream()
            .filter(RootMotion::travels)
            .map(Clip.Channel::target)
            .collect(Collectors.toSet());
    List<Clip.Channel> channels = new ArrayList<>();
    for (Clip.Channel channel : clip.channels()) {
      int parent = channel.property().moves() ? model.nodes().get(channel.target()).parent() : -1;
      int above = parent;
      while (above >= 0 && !moving.contains(above)) {
        above = model.nodes().get(above).parent();
      }
      if (above >= 0 || !travels(channel)) {
        channels.add(channel);
        continue;
      }
      Vector3d up =
          Vectors.upright(model.facts().up())
              .mul(Vectors.of(rest.world(parent)))
              .invert()
              .transformDirection(new Vector3d(0, 1, 0))
              .normalize();
      Vector3d start = new Vector3d(channel.valueAt(0));
      channels.add(
          Channels.changed(
              channel,
              channel.target(),
              (value, tangent) -> {
                Vector3d base = tangent ? new Vector3d() : new Vector3d(start);
                return Channels.numbers(base.fma(new Vector3d(value).sub(base).dot(up), up));
              }));
    }
    return clip.with(channels);
  }

  /** Exporters give every bone keys, and round those of one that stays put. */
  private static boolean travels(Clip.Channel channel) {
    if (channel.property() != Clip.Property.TRANSLATION || channel.times().limit() == 0) {
      return false;
    }
    FloatBuffer times = channel.times().asFloatBuffer();
    Vector3d start = new Vector3d(channel.valueAt(0));
    return IntStream.range(0, times.limit())
        .anyMatch(
            key ->
                start.distance(new Vector3d(channel.valueAt(times.get(key))))
                    > 1e-4 * (1 + start.length()));
  }
}
