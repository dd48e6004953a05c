package dev.backlot.takeout.fit;

import dev.backlot.format.Attribute;
import dev.backlot.format.Clip;
import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Leaves out what no picture needs: tangents and UVs that no map reads, and keys that their
 * neighbours imply.
 */
final class Slimming {
  private static final double TOLERANCE = 2e-4;

  /** Keys at times of their own need an accessor, which is worth about so many. */
  private static final int FEWEST_SAVED = 24;

  /** Bounds the work on a long, straight run of keys. */
  private static final int LONGEST_GAP = 64;

  private Slimming() {}

  /**
   * @param tangents whether normal maps keep theirs, which a reader can also work out
   */
  static Model of(Model model, boolean tangents) {
    return model.edit(
        copy -> {
          copy.changePrimitives(part -> slim(part, model, tangents));
          copy.clips.replaceAll(
              clip -> clip.with(clip.channels().stream().map(Slimming::thin).toList()));
        });
  }

  private static Primitive slim(Primitive part, Model model, boolean tangents) {
    List<Material> materials =
        Stream.concat(Stream.of(part.material()), part.variants().values().stream())
            .map(model.materials()::get)
            .toList();
    int sets =
        materials.stream()
            .flatMap(material -> material.textures().values().stream())
            .mapToInt(map -> map.uvSet() + 1)
            .max()
            .orElse(0);
    boolean needsTangents =
        materials.stream()
            .anyMatch(
                material ->
                    material.layers().number(Layers.Term.ANISOTROPY) > 0
                        || (tangents
                            && material.textures().keySet().stream()
                                .anyMatch(Material.Slot::isNormal)));
    Set<Attribute> read =
        IntStream.range(0, sets).mapToObj(Attribute::uvs).collect(Collectors.toSet());
    Map<Attribute, ByteBuffer> streams = new HashMap<>(part.attributes());
    streams
        .keySet()
        .removeIf(
            kind ->
                kind.isUvs()
                    ? !read.contains(kind)
                    : kind.equals(Attribute.TANGENT) && !needsTangents);
    return new Primitive(
        part.topology(),
        part.material(),
        streams,
        part.indices(),
        part.morphs(),
        part.bounds(),
        part.variants(),
        part.innerEdges(),
        part.tree());
  }

  private static Clip.Channel thin(Clip.Channel channel) {
    FloatBuffer times = channel.times().asFloatBuffer();
    int keys = times.limit();
    if (channel.interpolation() != Clip.Interpolation.LINEAR || keys < 3) {
      return channel;
    }
    List<Integer> kept = new ArrayList<>(List.of(0));
    for (int key = isStraight(channel, 0, keys - 1) ? keys : 2; key < keys; key++) {
      int last = kept.get(kept.size() - 1);
      if (key - last > LONGEST_GAP || !isStraight(channel, last, key)) {
        kept.add(key - 1);
      }
    }
    kept.add(keys - 1);
    if (kept.size() > 2 && keys - kept.size() < Math.max(FEWEST_SAVED, keys / 3)) {
      return channel;
    }
    int bytes = 4 * channel.width();
    ByteBuffer fewerTimes = ByteBuffer.allocate(4 * kept.size()).order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer fewerValues = ByteBuffer.allocate(bytes * kept.size());
    for (int i = 0; i < kept.size(); i++) {
      fewerTimes.putFloat(4 * i, times.get(kept.get(i)));
      fewerValues.put(bytes * i, channel.values(), bytes * kept.get(i), bytes);
    }
    return new Clip.Channel(
        channel.target(),
        channel.property(),
        channel.pointer(),
        channel.interpolation(),
        fewerTimes,
        fewerValues);
  }

  private static boolean isStraight(Clip.Channel channel, int from, int to) {
    FloatBuffer times = channel.times().asFloatBuffer();
    FloatBuffer values = channel.values().asFloatBuffer();
    int width = channel.width();
    double size =
        IntStream.range(0, width)
            .mapToDouble(i -> Math.abs(values.get(from * width + i)))
            .max()
            .orElse(0);
    for (int key = from + 1; key < to; key++) {
      double along =
          (times.get(key) - times.get(from)) / (double) (times.get(to) - times.get(from));
      for (int i = 0; i < width; i++) {
        double between =
            values.get(from * width + i) * (1 - along) + values.get(to * width + i) * along;
        if (!(Math.abs(between - values.get(key * width + i)) <= TOLERANCE * size)) {
          return false;
        }
      }
    }
    return true;
  }
}
