package dev.backlot.importer.scene;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Primitive;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.format.Storage;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Lays a finished primitive out in the buffers of the compiled format. */
record Packing(Storage storage, Limits limits) {
  /** Orders the primitive for the GPU's caches, drops its unused vertices, and packs it. */
  Primitive pack(Geometry geometry) throws CompileException {
    if (geometry.topology == Topology.TRIANGLES) {
      geometry.reorder(Meshopt.orderForCache(geometry));
    }
    return packAsItIs(geometry);
  }

  /** Keeps the order of its faces. */
  Primitive packAsItIs(Geometry geometry) throws CompileException {
    if (geometry.topology == Topology.POINTS) {
      geometry.gather(geometry.indices);
      geometry.indices = IntList.sequence(geometry.indices.length);
    } else {
      orderByFirstUse(geometry);
    }
    return new Primitive(
        geometry.topology,
        geometry.material,
        pack(geometry.attributes),
        geometry.topology == Topology.POINTS ? storage.allocate(0) : packIndices(geometry),
        packMorphs(geometry),
        Bounds.around(geometry.positions()),
        geometry.variants,
        storage.allocate(geometry.innerEdges.length).put(0, geometry.innerEdges),
        ByteBuffer.allocate(0));
  }

  private List<MorphOffsets> packMorphs(Geometry geometry)
      throws CompileException { // The vertices of each point, as linked lists.
    int[] first = new int[Arrays.stream(geometry.points).max().orElse(-1) + 1];
    int[] next = new int[geometry.points.length];
    Arrays.fill(first, -1);
    for (int vertex = 0; vertex < next.length; vertex++) {
      next[vertex] = first[geometry.points[vertex]];
      first[geometry.points[vertex]] = vertex;
    }
    List<MorphOffsets> packed = new ArrayList<>();
    for (Offsets target : geometry.morphs) {
      LongStream.Builder moved = LongStream.builder();
      for (int i = 0; i < target.points().length; i++) {
        for (int vertex = target.points()[i] < first.length ? first[target.points()[i]] : -1;
            vertex >= 0;
            vertex = next[vertex]) {
          moved.add((long) vertex << 32 | i);
        }
      }
      packed.add(packMorph(target, moved.build().sorted().toArray(), geometry));
    }
    return packed;
  }

  /**
   * @param moved each has a vertex in its high half, and the place of its offsets in the low
   */
  private MorphOffsets packMorph(Offsets target, long[] moved, Geometry geometry)
      throws CompileException {
    boolean listed = 4L * moved.length < 3L * geometry.vertexCount();
    long count = listed ? moved.length : geometry.vertexCount();
    MorphOffsets morph =
        new MorphOffsets(
            allocate(listed ? 4 * count : 0),
            allocate(12 * count),
            allocate(
                geometry.has(Attribute.NORMAL) && target.normals().length > 0 ? 12 * count : 0));
    IntBuffer vertices = morph.vertices().asIntBuffer();
    FloatBuffer positions = morph.positions().asFloatBuffer();
    FloatBuffer normals = morph.normals().asFloatBuffer();
    for (int i = 0; i < moved.length; i++) {
      int vertex = (int) (moved[i] >> 32);
      int to = 3 * (listed ? i : vertex);
      if (listed) {
        vertices.put(vertex);
      }
      positions.put(to, target.positions(), 3 * (int) moved[i], 3);
      if (normals.hasRemaining()) {
        normals.put(to, target.normals(), 3 * (int) moved[i], 3);
      }
    }
    return morph;
  }

  private static void orderByFirstUse(Geometry geometry) {
    int[] old = geometry.indices;
    int[] indices = new int[old.length];
    int[] placePlusOne = new int[geometry.vertexCount()];
    int[] sources = new int[placePlusOne.length];
    int count = 0;
    for (int i = 0; i < old.length; i++) {
      if (placePlusOne[old[i]] == 0) {
        sources[count++] = old[i];
        placePlusOne[old[i]] = count;
      }
      indices[i] = placePlusOne[old[i]] - 1;
    }
    geometry.indices = indices;
    geometry.gather(Arrays.copyOf(sources, count));
  }

  private Map<Attribute, ByteBuffer> pack(Map<Attribute, float[]> streams) throws CompileException {
    Map<Attribute, ByteBuffer> packed = new HashMap<>();
    for (Map.Entry<Attribute, float[]> stream : streams.entrySet()) {
      Attribute attribute = stream.getKey();
      packed.put(
          attribute,
          attribute.bytes() == Float.BYTES * attribute.width()
              ? floats(stream.getValue())
              : shorts(stream.getValue(), attribute.isColours() ? 0xFFFF : 1));
    }
    return packed;
  }

  ByteBuffer floats(float[] values) throws CompileException {
    ByteBuffer buffer = allocate(4L * values.length);
    buffer.asFloatBuffer().put(values);
    return buffer;
  }

  private ByteBuffer shorts(float[] values, int scale) throws CompileException {
    short[] shorts = new short[values.length];
    for (int i = 0; i < shorts.length; i++) {
      shorts[i] = (short) Math.max(0, Math.min(0xFFFF, Math.round(values[i] * scale)));
    }
    return shorts(shorts);
  }

  private ByteBuffer shorts(short[] values) throws CompileException {
    ByteBuffer buffer = allocate(2L * values.length);
    buffer.asShortBuffer().put(values);
    return buffer;
  }

  private ByteBuffer packIndices(Geometry geometry) throws CompileException {
    int[] indices = geometry.indices;
    if (Primitive.indexBytes(geometry.vertexCount()) == 4) {
      ByteBuffer buffer = allocate(4L * indices.length);
      buffer.asIntBuffer().put(indices);
      return buffer;
    }
    short[] shorts = new short[indices.length];
    for (int i = 0; i < shorts.length; i++) {
      shorts[i] = (short) indices[i];
    }
    return shorts(shorts);
  }

  private ByteBuffer allocate(long bytes) throws CompileException {
    return storage.allocate(Faults.checkBuffer(limits, bytes, "A mesh"));
  }
}
