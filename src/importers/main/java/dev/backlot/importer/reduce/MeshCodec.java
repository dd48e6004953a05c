package dev.backlot.importer.reduce;

import dev.backlot.format.Storage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** The encoders of {@code EXT_meshopt_compression}. */
public final class MeshCodec {
  private static final int LEVEL = 2;

  /** The only version that the extension allows. */
  private static final int VERSION = 0;

  private MeshCodec() {}

  public static byte[] attributes(byte[] values, int stride) {
    try (Storage scratch = new Storage()) {
      int count = values.length / stride;
      ByteBuffer out =
          scratch.allocate(
              Math.toIntExact(MeshOptimizer.meshopt_encodeVertexBufferBound(count, stride)));
      return start(
          out,
          MeshOptimizer.meshopt_encodeVertexBufferLevel(
              out, scratch.allocate(values.length).put(0, values), count, stride, LEVEL, VERSION));
    }
  }

  /** Takes indices of so many bytes each. */
  public static byte[] triangles(byte[] values, int size) {
    try (Storage scratch = new Storage()) {
      ByteBuffer given = ByteBuffer.wrap(values).order(ByteOrder.LITTLE_ENDIAN);
      IntBuffer indices = scratch.allocate(values.length / size * 4).asIntBuffer();
      for (int i = 0; i < indices.limit(); i++) {
        indices.put(i, size == 2 ? given.getChar(2 * i) : given.getInt(4 * i));
      }
      ByteBuffer out =
          scratch.allocate(
              Math.toIntExact(
                  MeshOptimizer.meshopt_encodeIndexBufferBound(
                      indices.limit(), Integer.MAX_VALUE)));
      return start(out, MeshOptimizer.meshopt_encodeIndexBuffer(out, indices));
    }
  }

  /**
   * Filters directions of three or four floats. Each takes 4 bytes for up to 8 bits, and else 8.
   */
  public static byte[] octahedral(ByteBuffer directions, int width, int bits) {
    try (Storage scratch = new Storage()) {
      int count = directions.limit() / 4 / width;
      FloatBuffer four = scratch.allocate(16 * count).asFloatBuffer();
      for (int i = 0; i < count * width; i++) {
        four.put(i / width * 4 + i % width, directions.getFloat(4 * i));
      }
      int stride = bits > 8 ? 8 : 4;
      ByteBuffer out = scratch.allocate(stride * count);
      MeshOptimizer.nmeshopt_encodeFilterOct(
          MemoryUtil.memAddress(out), count, stride, bits, MemoryUtil.memAddress(four));
      return start(out, out.limit());
    }
  }

  /** Filters rotations to four shorts each. */
  public static byte[] quaternions(ByteBuffer rotations, int bits) {
    try (Storage scratch = new Storage()) {
      ByteBuffer floats =
          scratch.allocate(rotations.limit()).put(0, rotations, 0, rotations.limit());
      ByteBuffer out = scratch.allocate(rotations.limit() / 2);
      MeshOptimizer.nmeshopt_encodeFilterQuat(
          MemoryUtil.memAddress(out), out.limit() / 8, 8, bits, MemoryUtil.memAddress(floats));
      return start(out, out.limit());
    }
  }

  private static byte[] start(ByteBuffer buffer, long length) {
    byte[] bytes = new byte[(int) length];
    buffer.get(0, bytes);
    return bytes;
  }
}
