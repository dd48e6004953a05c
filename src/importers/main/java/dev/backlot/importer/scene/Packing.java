package dev.backlot.importer.scene;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.format.Storage;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Lays a finished primitive out in the buffers of the compiled format. */
record Packing(Storage storage, Limits limits) {
  /** Orders the primitive for the GPU's caches, drops its unused vertices, and packs it. */
  Primitive pack(Geometry geometry) throws CompileException {
    if (geometry.topology == Topology.TRIANGLES) {
      geometry.reorder(Meshopt.orderForCache(geometry));
    }
    if (geometry.topology == Topology.POINTS) {
      geometry.gather(geometry.indices);
      geometry.indices = IntList.sequence(geometry.indices.length);
    } else {
      orderByFirstUse(geometry);
    }
    List<Map<Attribute, ByteBuffer>> morphs = new ArrayList<>();
    for (Map<Attribute, float[]> morph : geometry.morphs) {
      Map<Attribute, ByteBuffer> offsets = pack(morph);
      offsets.keySet().retainAll(geometry.attributes.keySet());
      morphs.add(offsets);
    }
    return new Primitive(
        geometry.topology,
        geometry.material,
        pack(geometry.attributes),
        geometry.topology == Topology.POINTS ? storage.allocate(0) : packIndices(geometry),
        morphs,
        BoundsBuilder.around(geometry.positions()).bounds());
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
    Map<Attribute, ByteBuffer> packed = new EnumMap<>(Attribute.class);
    for (Map.Entry<Attribute, float[]> stream : streams.entrySet()) {
      packed.put(
          stream.getKey(),
          switch (stream.getKey()) {
            case COLOUR -> shorts(stream.getValue(), 0xFFFF);
            case JOINTS -> shorts(stream.getValue(), 1);
            default -> floats(stream.getValue());
          });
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
