package dev.backlot.importer.reduce;

import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** Rebuilds a primitive from some of its vertices. */
final class Vertices {
  private Vertices() {}

  /**
   * Returns a primitive of these triangles, ordered for a GPU's caches. Takes new values for some
   * attributes of floats.
   */
  static Primitive ofTriangles(
      Primitive from, int[] corners, Map<Attribute, float[]> changed, Storage storage) {
    int[] ordered = new int[corners.length];
    try (Storage scratch = new Storage()) {
      IntBuffer buffer = scratch.allocate(4 * corners.length).asIntBuffer().put(0, corners);
      MeshOptimizer.meshopt_optimizeVertexCache(buffer, buffer, from.vertexCount());
      buffer.get(0, ordered);
    }
    int[] placePlusOne = new int[from.vertexCount()];
    int[] used = new int[Math.min(ordered.length, from.vertexCount())];
    int count = 0;
    for (int vertex : ordered) {
      if (placePlusOne[vertex] == 0) {
        used[count++] = vertex;
        placePlusOne[vertex] = count;
      }
    }
    int[] sources = Arrays.copyOf(used, count);
    int indexBytes = Primitive.indexBytes(count);
    ByteBuffer indices = storage.allocate(indexBytes * ordered.length);
    for (int i = 0; i < ordered.length; i++) {
      if (indexBytes == 2) {
        indices.putChar(2 * i, (char) (placePlusOne[ordered[i]] - 1));
      } else {
        indices.putInt(4 * i, placePlusOne[ordered[i]] - 1);
      }
    }
    Map<Attribute, ByteBuffer> streams = new HashMap<>();
    try (Storage scratch = new Storage()) {
      from.attributes()
          .forEach(
              (kind, stream) -> {
                ByteBuffer own =
                    changed.containsKey(kind) ? floats(changed.get(kind), scratch) : stream;
                streams.put(kind, gather(own, kind.bytes(), sources, storage));
              });
    }
    List<MorphOffsets> morphs =
        from.morphs().stream().map(morph -> kept(morph, placePlusOne, storage)).toList();
    return with(from, streams, indices, morphs, ByteBuffer.allocate(0));
  }

  static Primitive with(
      Primitive from,
      Map<Attribute, ByteBuffer> streams,
      ByteBuffer indices,
      List<MorphOffsets> morphs,
      ByteBuffer innerEdges) {
    return new Primitive(
        from.topology(),
        from.material(),
        streams,
        indices,
        morphs,
        Bounds.around(floats(Objects.requireNonNull(streams.get(Attribute.POSITION)))),
        from.variants(),
        innerEdges,
        ByteBuffer.allocate(0));
  }

  private static MorphOffsets kept(MorphOffsets morph, int[] placePlusOne, Storage storage) {
    long[] moved =
        IntStream.range(0, morph.count())
            .filter(i -> placePlusOne[morph.vertex(i)] > 0)
            .mapToLong(i -> (placePlusOne[morph.vertex(i)] - 1L) << 32 | i)
            .sorted()
            .toArray();
    int[] sources = LongStream.of(moved).mapToInt(both -> (int) both).toArray();
    ByteBuffer vertices = storage.allocate(morph.vertices().hasRemaining() ? 4 * moved.length : 0);
    for (int i = 0; i < vertices.limit() / 4; i++) {
      vertices.putInt(4 * i, (int) (moved[i] >> 32));
    }
    return new MorphOffsets(
        vertices,
        gather(morph.positions(), 12, sources, storage),
        morph.normals().hasRemaining()
            ? gather(morph.normals(), 12, sources, storage)
            : morph.normals());
  }

  private static ByteBuffer gather(ByteBuffer stream, int bytes, int[] sources, Storage storage) {
    int[] all = new int[stream.limit() / 4];
    stream.asIntBuffer().get(0, all);
    int width = bytes / 4;
    int[] picked = new int[width * sources.length];
    for (int i = 0; i < sources.length; i++) {
      System.arraycopy(all, width * sources[i], picked, width * i, width);
    }
    ByteBuffer buffer = storage.allocate(4 * picked.length);
    buffer.asIntBuffer().put(picked);
    return buffer;
  }

  static float[] floats(ByteBuffer buffer) {
    float[] values = new float[buffer.limit() / 4];
    buffer.asFloatBuffer().get(0, values);
    return values;
  }

  static ByteBuffer floats(float[] values, Storage storage) {
    ByteBuffer buffer = storage.allocate(4 * values.length);
    buffer.asFloatBuffer().put(values);
    return buffer;
  }
}
