package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.importer.reduce.MeshCodec;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A document's numbers, compressed by {@code EXT_meshopt_compression}. Accessors of one kind share
 * a view, which saves most of the JSON.
 */
final class PackedStreams {
  static final String EXTENSION = "EXT_meshopt_compression";

  /** What a view's elements have in common. */
  record Kind(int target, int stride, String mode, String filter) {}

  private record Pool(JsonObject view, int index, ByteArrayOutputStream bytes) {}

  private final GlbDocument document;
  private final Map<Kind, Pool> pools = new LinkedHashMap<>();

  PackedStreams(GlbDocument document) {
    this.document = document;
  }

  /** Adds elements, and tells an accessor where they are. */
  void add(JsonObject accessor, Kind kind, byte[] elements) {
    Pool pool =
        pools.computeIfAbsent(
            kind,
            first -> {
              JsonObject view = new JsonObject();
              return new Pool(view, document.add("bufferViews", view), new ByteArrayOutputStream());
            });
    accessor.addProperty("bufferView", pool.index);
    if (pool.bytes.size() > 0) {
      accessor.addProperty("byteOffset", pool.bytes.size());
    }
    pool.bytes.writeBytes(elements);
  }

  /**
   * Rounds floats in place to multiples of a power of two, and returns them as the exponential
   * filter has them.
   */
  static byte[] rounded(ByteBuffer floats, double step) {
    float largest = 0;
    for (int at = 0; at < floats.limit(); at += 4) {
      largest = Math.max(largest, Math.abs(floats.getFloat(at)));
    }
    int exponent = Math.max(-100, Math.max(Math.getExponent(step), Math.getExponent(largest) - 21));
    ByteBuffer filtered = ByteBuffer.allocate(floats.limit()).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = 0; at < floats.limit(); at += 4) {
      int mantissa = Math.round(Math.scalb(floats.getFloat(at), -exponent));
      floats.putFloat(at, Math.scalb((float) mantissa, exponent));
      filtered.putInt(at, exponent << 24 | (mantissa & 0xFFFFFF));
    }
    return filtered.array();
  }

  /**
   * Compresses each view into the document's buffer, and returns the length of all of them
   * unpacked.
   */
  long finish() {
    long unpacked = 0;
    for (Map.Entry<Kind, Pool> each : pools.entrySet()) {
      Kind kind = each.getKey();
      byte[] plain = each.getValue().bytes.toByteArray();
      byte[] packed =
          kind.mode.equals("TRIANGLES")
              ? MeshCodec.triangles(plain, kind.stride)
              : MeshCodec.attributes(plain, kind.stride);
      JsonObject view = each.getValue().view;
      object(
              "buffer",
              1,
              "byteOffset",
              unpacked,
              "byteLength",
              plain.length,
              "byteStride",
              kind.target == GlbDocument.VERTICES ? kind.stride : null,
              "target",
              kind.target == GlbDocument.NO_TARGET ? null : kind.target)
          .asMap()
          .forEach(view::add);
      document.extend(
          view,
          EXTENSION,
          object(
              "buffer",
              0,
              "byteOffset",
              document.append(ByteBuffer.wrap(packed)),
              "byteLength",
              packed.length,
              "byteStride",
              kind.stride,
              "count",
              plain.length / kind.stride,
              "mode",
              kind.mode,
              "filter",
              kind.filter.isEmpty() ? null : kind.filter));
      unpacked += (plain.length + 3) & ~3;
    }
    return unpacked;
  }
}
