package dev.backlot.review.clips;

import dev.backlot.format.Clip;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Makes changed copies of a clip's channels, on the heap. */
final class Channels {
  /** A change to one value of a key, or to one of its tangents. */
  interface Change {
    double[] of(double[] value, boolean tangent);
  }

  private Channels() {}

  static Clip.Channel changed(Clip.Channel channel, int node, Change change) {
    ByteBuffer from = channel.values();
    ByteBuffer values = buffer(from.limit());
    double[] value = new double[channel.property() == Clip.Property.ROTATION ? 4 : 3];
    for (int key = 0; from.hasRemaining(); key++) {
      Arrays.setAll(value, i -> from.getFloat());
      for (double each :
          change.of(value, channel.interpolation() == Clip.Interpolation.CUBIC && key % 3 != 1)) {
        values.putFloat((float) each);
      }
    }
    return new Clip.Channel(
        node,
        channel.property(),
        "",
        channel.interpolation(),
        buffer(channel.times().limit()).put(channel.times()).flip(),
        values.flip());
  }

  /** Returns a channel of one key, for no node yet. */
  static Clip.Channel still(Clip.Property property, double... value) {
    ByteBuffer values = buffer(4 * value.length);
    Arrays.stream(value).forEach(each -> values.putFloat((float) each));
    return new Clip.Channel(-1, property, "", Clip.Interpolation.STEP, buffer(4), values.flip());
  }

  static double[] numbers(Vector3d v) {
    return new double[] {v.x, v.y, v.z};
  }

  static double[] numbers(Quaterniond q) {
    return new double[] {q.x, q.y, q.z, q.w};
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
