package dev.backlot.importer.scene;

import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_generatePositionRemap;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_generateTangents;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_optimizeVertexCache;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_optimizeVertexCacheFifo;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_simplifySloppy;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.nmeshopt_generateVertexRemapMulti;

import dev.backlot.format.Attribute;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.meshoptimizer.MeshoptStream;

/** The steps that meshoptimizer does. It trusts its input: indices must be in range. */
final class Meshopt implements AutoCloseable {
  /** meshoptimizer takes sixteen, and one is kept for what earlier rounds found. */
  private static final int STREAMS_AT_ONCE = 15;

  /** Above this, the order that takes a third of the time is good enough. */
  private static final int MOST_INDICES_FINELY_ORDERED = 600_000;

  private static final int FIFO_VERTICES = 16;

  private final List<Buffer> allocated = new ArrayList<>();

  private Meshopt() {}

  /** Loads the native library, which takes about as long as reading a large mesh. */
  static void load() {
    samePositions(new float[3]);
  }

  /** Makes one vertex of those that agree in every attribute and morph target. */
  static void merge(Geometry geometry) {
    int count = geometry.vertexCount();
    List<float[]> streams = new ArrayList<>(geometry.attributes.values());
    if (!geometry.morphs.isEmpty()) {
      streams.add(Offsets.keys(geometry.morphs, geometry.points));
    }
    int[] classes = new int[count];
    int distinct = 1;
    for (int i = 0; i < streams.size() && distinct < count; i += STREAMS_AT_ONCE) {
      distinct =
          refine(classes, i > 0, streams.subList(i, Math.min(streams.size(), i + STREAMS_AT_ONCE)));
    }
    if (distinct < count) {
      int[] sources = new int[distinct];
      for (int vertex = 0; vertex < count; vertex++) {
        sources[classes[vertex]] = vertex;
      }
      int[] indices = new int[geometry.indices.length];
      for (int i = 0; i < indices.length; i++) {
        indices[i] = classes[geometry.indices[i]];
      }
      geometry.indices = indices;
      geometry.gather(sources);
    }
  }

  /** Splits classes of vertices by more streams, and returns how many there then are. */
  private static int refine(int[] classes, boolean begun, List<float[]> streams) {
    int count = classes.length;
    try (Meshopt memory = new Meshopt();
        MemoryStack stack = MemoryStack.stackPush()) {
      MeshoptStream.Buffer keys = MeshoptStream.malloc(streams.size() + (begun ? 1 : 0), stack);
      for (float[] stream : streams) {
        long size = 4L * stream.length / count;
        keys.get().set(MemoryUtil.memByteBuffer(memory.copy(stream)), size, size);
      }
      if (begun) {
        keys.get().set(MemoryUtil.memByteBuffer(memory.copy(classes)), 4, 4);
      }
      IntBuffer remap = memory.ints(count);
      // The checked form of this call cannot be told that there are no indices.
      long found =
          nmeshopt_generateVertexRemapMulti(
              MemoryUtil.memAddress(remap),
              MemoryUtil.NULL,
              count,
              count,
              keys.address0(),
              keys.capacity());
      remap.get(0, classes);
      return (int) found;
    }
  }

  /** Returns, for each vertex, the first that has the same position. */
  static int[] samePositions(float[] positions) {
    try (Meshopt memory = new Meshopt()) {
      int count = positions.length / 3;
      IntBuffer remap = memory.ints(count);
      meshopt_generatePositionRemap(remap, memory.copy(positions), count, 12);
      return toArray(remap, count);
    }
  }

  /** Returns four floats for each corner, with the bitangent along v. */
  static float[] cornerTangents(Geometry geometry, Attribute uvs) {
    try (Meshopt memory = new Meshopt()) {
      float[] tangents = new float[4 * geometry.indices.length];
      FloatBuffer result = memory.copy(tangents);
      meshopt_generateTangents(
          result,
          memory.copy(geometry.indices),
          geometry.indices.length,
          memory.copy(geometry.positions()),
          geometry.vertexCount(),
          12,
          memory.copy(geometry.get(Attribute.NORMAL)),
          12,
          memory.copy(geometry.get(uvs)),
          8,
          0);
      result.get(0, tangents);
      return tangents;
    }
  }

  /** Returns the triangles in the order that suits a GPU's vertex cache. */
  static int[] orderForCache(Geometry geometry) {
    try (Meshopt memory = new Meshopt()) {
      IntBuffer ordered = memory.ints(geometry.indices.length);
      IntBuffer indices = memory.copy(geometry.indices);
      if (geometry.indices.length > MOST_INDICES_FINELY_ORDERED) {
        meshopt_optimizeVertexCacheFifo(ordered, indices, geometry.vertexCount(), FIFO_VERTICES);
      } else {
        meshopt_optimizeVertexCache(ordered, indices, geometry.vertexCount());
      }
      return toArray(ordered, geometry.indices.length);
    }
  }

  /** Returns at most so many triangles over the same vertices; perhaps none. */
  static int[] simplify(Geometry geometry, int triangles) {
    try (Meshopt memory = new Meshopt()) {
      IntBuffer fewer = memory.ints(geometry.indices.length);
      long count =
          meshopt_simplifySloppy(
              fewer,
              memory.copy(geometry.indices),
              memory.copy(geometry.positions()),
              geometry.vertexCount(),
              12,
              null,
              3L * triangles,
              1,
              null);
      return toArray(fewer, (int) count);
    }
  }

  private static int[] toArray(IntBuffer buffer, int count) {
    int[] values = new int[count];
    buffer.get(0, values);
    return values;
  }

  private IntBuffer ints(int count) {
    IntBuffer buffer = MemoryUtil.memAllocInt(count);
    allocated.add(buffer);
    return buffer;
  }

  private IntBuffer copy(int[] values) {
    return ints(values.length).put(0, values);
  }

  private FloatBuffer copy(float[] values) {
    FloatBuffer buffer = MemoryUtil.memAllocFloat(values.length);
    allocated.add(buffer);
    return buffer.put(0, values);
  }

  @Override
  public void close() {
    for (Buffer buffer : allocated) {
      MemoryUtil.memFree(buffer);
    }
  }
}
