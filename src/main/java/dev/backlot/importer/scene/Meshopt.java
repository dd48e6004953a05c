package dev.backlot.importer.scene;

import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_generatePositionRemap;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_generateTangents;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_generateVertexRemap;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_optimizeVertexCache;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_simplifySloppy;

import dev.backlot.format.Attribute;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.lwjgl.system.MemoryUtil;

/** The steps that meshoptimizer does. It trusts its input: indices must be in range. */
final class Meshopt implements AutoCloseable {
  private final List<Buffer> allocated = new ArrayList<>();

  private Meshopt() {}

  /** Makes one vertex of those that agree in every attribute and morph target. */
  static void merge(Geometry geometry) {
    int count = geometry.vertexCount();
    List<float[]> streams = new ArrayList<>(geometry.attributes.values());
    for (Map<Attribute, float[]> morph : geometry.morphs) {
      streams.addAll(morph.values());
    }
    // Stream by stream, so that most meshes are done after their positions.
    int[] classes = new int[count];
    int distinct = 1;
    for (int i = 0; i < streams.size() && distinct < count; i++) {
      distinct = refine(classes, distinct, streams.get(i));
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

  /** Splits classes of vertices by one more stream, and returns how many there then are. */
  private static int refine(int[] classes, int distinct, float[] stream) {
    int count = classes.length;
    int width = stream.length / count;
    try (Meshopt memory = new Meshopt()) {
      int keyWidth = distinct == 1 ? width : width + 1;
      FloatBuffer keys = memory.copy(distinct == 1 ? stream : keyed(classes, stream, width));
      IntBuffer remap = memory.ints(count);
      ByteBuffer bytes = MemoryUtil.memByteBuffer(keys);
      long found = meshopt_generateVertexRemap(remap, null, count, bytes, count, 4L * keyWidth);
      remap.get(0, classes);
      return (int) found;
    }
  }

  private static float[] keyed(int[] classes, float[] stream, int width) {
    float[] keys = new float[stream.length + classes.length];
    int from = 0;
    int to = 0;
    for (int id : classes) {
      keys[to++] = Float.intBitsToFloat(id);
      for (int i = 0; i < width; i++) {
        keys[to++] = stream[from++];
      }
    }
    return keys;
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
      meshopt_optimizeVertexCache(ordered, memory.copy(geometry.indices), geometry.vertexCount());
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
