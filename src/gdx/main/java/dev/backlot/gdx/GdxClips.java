package dev.backlot.gdx;

import com.badlogic.gdx.graphics.g3d.model.Animation;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodeAnimation;
import com.badlogic.gdx.graphics.g3d.model.NodeKeyframe;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import dev.backlot.format.Clip;
import java.nio.FloatBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Turns clips into libGDX's animations, whose keys are always linear. */
final class GdxClips {
  private static final int KEYS_A_SECOND = 60;
  private static final float JUMP_SECONDS = 1e-4f;

  private GdxClips() {}

  static Animation convert(Clip clip, List<Node> nodes) {
    Map<Integer, NodeAnimation> moves = new LinkedHashMap<>();
    for (Clip.Channel channel : clip.channels()) {
      if (!channel.property().moves()) {
        continue;
      }
      NodeAnimation move = moves.computeIfAbsent(channel.target(), node -> new NodeAnimation());
      move.node = nodes.get(channel.target());
      switch (channel.property()) {
        case TRANSLATION -> move.translation = keys(channel, GdxClips::vector);
        case SCALE -> move.scaling = keys(channel, GdxClips::vector);
        default ->
            move.rotation =
                keys(
                    channel,
                    v -> new Quaternion((float) v[0], (float) v[1], (float) v[2], (float) v[3]));
      }
    }
    Animation animation = new Animation();
    animation.id = clip.name();
    animation.duration = (float) clip.seconds();
    moves.values().forEach(animation.nodeAnimations::add);
    return animation;
  }

  private static Vector3 vector(double[] v) {
    return new Vector3((float) v[0], (float) v[1], (float) v[2]);
  }

  private static <T> Array<NodeKeyframe<T>> keys(
      Clip.Channel channel, Function<double[], T> value) {
    Array<NodeKeyframe<T>> keys = new Array<>();
    Consumer<Float> add =
        time -> {
          if (keys.isEmpty() || time > keys.peek().keytime) {
            keys.add(new NodeKeyframe<>(time, value.apply(channel.valueAt(time))));
          }
        };
    FloatBuffer times = channel.times().asFloatBuffer();
    add.accept(Math.min(0, times.get(0)));
    for (int key = 0; key < times.limit(); key++) {
      float from = keys.peek().keytime;
      float to = times.get(key);
      if (channel.interpolation() == Clip.Interpolation.STEP) {
        add.accept(Math.nextDown(to - JUMP_SECONDS));
      } else if (channel.interpolation() == Clip.Interpolation.CUBIC) {
        int count = (int) Math.min(KEYS_A_SECOND, Math.ceil((to - from) * KEYS_A_SECOND));
        for (int i = 1; i < count; i++) {
          add.accept(from + (to - from) * i / count);
        }
      }
      add.accept(to);
    }
    // Past a channel's last key libGDX goes back to its first.
    keys.add(new NodeKeyframe<>(Float.MAX_VALUE, keys.peek().value));
    return keys;
  }
}
