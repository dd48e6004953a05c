package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.format.Primitive;
import dev.backlot.importer.reduce.MeshCodec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A document's accessors: plain, or with a precision rounded and compressed. Equal data is stored
 * once.
 */
final class GlbAccessors {
  static final int UBYTE = 5121;
  static final int USHORT = 5123;
  static final int UINT = 5125;
  private static final int BYTE = 5120;
  private static final int SHORT = 5122;
  private static final int FLOAT = 5126;
  private static final Map<Integer, String> TYPES =
      Map.of(1, "SCALAR", 2, "VEC2", 3, "VEC3", 4, "VEC4", 16, "MAT4");

  private final GlbDocument document;
  private final @Nullable Precision precision;
  private final PackedStreams packed;
  private final Map<List<Object>, Integer> written = new HashMap<>();

  /**
   * @param filter one of {@link PackedStreams}, which the data has been through; or empty
   */
  private record Layout(
      int component, int width, int stride, int target, boolean normalized, String filter) {
    Layout(int component, int width, int target, boolean normalized) {
      this(
          component,
          width,
          width * (component == UBYTE ? 1 : component == USHORT ? 2 : 4),
          target,
          normalized,
          "");
    }
  }

  GlbAccessors(GlbDocument document, Optional<Precision> precision) {
    this.document = document;
    this.precision = precision.orElse(null);
    packed = new PackedStreams(document);
  }

  /** Adds numbers as they are. Unsigned ones are fractions if they are normalized. */
  int exact(ByteBuffer data, int component, int width, int target, boolean normalized) {
    return add(data, new Layout(component, width, target, normalized), false, null);
  }

  int floats(ByteBuffer data, int width, int target, boolean bounded) {
    return add(data, new Layout(FLOAT, width, target, false), false, bounded ? data : null);
  }

  int indices(Primitive primitive) {
    return add(
        primitive.indices(),
        new Layout(primitive.indexBytes() == 2 ? USHORT : UINT, 1, GlbDocument.INDICES, false),
        primitive.topology() == Primitive.Topology.TRIANGLES,
        null);
  }

  /** Adds positions or their offsets, and may change the buffer. Takes the extent of their mesh. */
  int lengths(ByteBuffer data, double extent) {
    return precision == null
        ? floats(data, 3, GlbDocument.VERTICES, true)
        : rounded(
            data, 3, GlbDocument.VERTICES, Math.scalb(extent, 1 - precision.position()), true);
  }

  int uvs(ByteBuffer data) {
    if (precision == null) {
      return floats(data, 2, GlbDocument.VERTICES, false);
    }
    // A transform may stretch a small range over the whole image.
    return rounded(
        data,
        2,
        GlbDocument.VERTICES,
        Math.scalb(Math.min(1, 2 * largest(data)), -precision.uv()),
        false);
  }

  int directions(ByteBuffer data, int width) {
    if (precision == null) {
      return floats(data, width, GlbDocument.VERTICES, false);
    }
    document.require("KHR_mesh_quantization");
    boolean fine = precision.direction() > 8;
    return add(
        ByteBuffer.wrap(MeshCodec.octahedral(data, width, precision.direction())),
        new Layout(
            fine ? SHORT : BYTE, width, fine ? 8 : 4, GlbDocument.VERTICES, true, "OCTAHEDRAL"),
        false,
        null);
  }

  /** Takes weights that come to one. */
  int weights(ByteBuffer data) {
    if (precision == null) {
      return floats(data, 4, GlbDocument.VERTICES, false);
    }
    ByteBuffer bytes = ByteBuffer.allocate(data.limit() / 4);
    for (int vertex = 0; vertex < bytes.limit(); vertex += 4) {
      float sum = 0;
      for (int i = vertex, given = 0; i < vertex + 4; i++) {
        sum += data.getFloat(4 * i);
        int own = Math.min(255, Math.round(255 * sum)) - given;
        bytes.put(i, (byte) own);
        given += own;
      }
    }
    return exact(bytes, UBYTE, 4, GlbDocument.VERTICES, true);
  }

  /** Adds a channel's values, and may change the buffer. */
  int keys(ByteBuffer data, int width, boolean unitRotations) {
    if (precision == null) {
      return floats(data, width, GlbDocument.NO_TARGET, false);
    }
    return unitRotations
        ? add(
            ByteBuffer.wrap(MeshCodec.quaternions(data, precision.motion())),
            new Layout(SHORT, 4, 8, GlbDocument.NO_TARGET, true, "QUATERNION"),
            false,
            null)
        : rounded(
            data,
            width,
            GlbDocument.NO_TARGET,
            Math.scalb(largest(data), -precision.motion()),
            false);
  }

  private int rounded(ByteBuffer data, int width, int target, double step, boolean bounded) {
    return add(
        ByteBuffer.wrap(PackedStreams.rounded(data, step)),
        new Layout(FLOAT, width, 4 * width, target, false, "EXPONENTIAL"),
        false,
        bounded ? data : null);
  }

  private static double largest(ByteBuffer floats) {
    return IntStream.range(0, floats.limit() / 4)
        .mapToDouble(i -> Math.abs(floats.getFloat(4 * i)))
        .max()
        .orElse(0);
  }

  /** Adds an accessor of three floats a vertex, which are zero but for those listed. */
  int sparse(ByteBuffer vertices, ByteBuffer values, int count) {
    JsonObject accessor = object("componentType", FLOAT, "count", count, "type", "VEC3");
    bound(
        accessor,
        ByteBuffer.allocate(values.limit() + 12)
            .put(0, values, 0, values.limit())
            .order(ByteOrder.LITTLE_ENDIAN),
        3);
    if (values.limit() > 0) {
      accessor.add(
          "sparse",
          object(
              "count",
              values.limit() / 12,
              "indices",
              object(
                  "bufferView",
                  document.view(vertices, GlbDocument.NO_TARGET),
                  "componentType",
                  UINT),
              "values",
              object("bufferView", document.view(values, GlbDocument.NO_TARGET))));
    }
    return document.add("accessors", accessor);
  }

  /** Tells whether zeros take next to no room, so that nothing need be sparse. */
  boolean compresses() {
    return precision != null;
  }

  private int add(
      ByteBuffer data, Layout layout, boolean triangles, @Nullable ByteBuffer boundsOf) {
    CRC32C sum = new CRC32C();
    sum.update(data.duplicate());
    return written.computeIfAbsent(
        List.of(new Contents(sum.getValue(), data), layout, boundsOf != null),
        key -> {
          JsonObject accessor =
              object(
                  "componentType",
                  layout.component,
                  "normalized",
                  layout.normalized ? true : null,
                  "count",
                  data.limit() / layout.stride,
                  "type",
                  TYPES.get(layout.width));
          if (precision != null
              && (triangles || (layout.target != GlbDocument.INDICES && layout.stride % 4 == 0))) {
            byte[] elements = new byte[data.limit()];
            data.get(0, elements);
            packed.add(
                accessor,
                new PackedStreams.Kind(
                    layout.target,
                    layout.stride,
                    triangles ? "TRIANGLES" : "ATTRIBUTES",
                    layout.filter),
                elements);
          } else {
            accessor.addProperty("bufferView", document.view(data, layout.target));
          }
          if (boundsOf != null) {
            bound(accessor, boundsOf, layout.width);
          }
          return document.add("accessors", accessor);
        });
  }

  /** A buffer's own hash code is slow. */
  private record Contents(long checksum, ByteBuffer data) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Contents that && checksum == that.checksum && data.equals(that.data);
    }

    @Override
    public int hashCode() {
      return Long.hashCode(checksum);
    }
  }

  private static void bound(JsonObject accessor, ByteBuffer data, int width) {
    float[] least = new float[width];
    float[] most = new float[width];
    Arrays.fill(least, Float.MAX_VALUE);
    Arrays.fill(most, -Float.MAX_VALUE);
    for (int at = 0; at < data.limit(); ) {
      for (int axis = 0; axis < width; axis++, at += 4) {
        float value = data.getFloat(at);
        least[axis] = value < least[axis] ? value : least[axis];
        most[axis] = value > most[axis] ? value : most[axis];
      }
    }
    object("min", least, "max", most).asMap().forEach(accessor::add);
  }

  /** Returns the length of what is compressed, as it is unpacked. */
  long finish() {
    return packed.finish();
  }
}
