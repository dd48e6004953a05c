package dev.backlot.importer.usd.layer;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** A place in a crate, from which counts and compressed data are read with their sizes checked. */
final class CrateBytes {
  /** LZ4 shrinks nothing by more than this. */
  private static final long BEST_RATIO = 255;

  final ByteBuffer in;
  private final Limits limits;

  CrateBytes(byte[] file, Limits limits) {
    this.limits = limits;
    in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns another reader, at an offset. */
  CrateBytes at(long offset) throws CompileException {
    if (offset < 0 || offset > in.limit()) {
      throw Faults.cut("before a place that it points to");
    }
    CrateBytes other = new CrateBytes(in.array(), limits);
    other.in.position((int) offset);
    return other;
  }

  /** Follows a distance that is measured from its own place. */
  CrateBytes jump() throws CompileException {
    return at(in.position() + in.getLong());
  }

  /** Reads a count of things that each take so many of the bytes after it. */
  int count(int bytesEach) throws CompileException {
    return fitting(in.getLong(), bytesEach);
  }

  int fitting(long count, int bytesEach) throws CompileException {
    if (count < 0 || count > in.remaining() / bytesEach) {
      throw Faults.damaged("A list is said to be longer than the rest of the file.");
    }
    return (int) count;
  }

  /** Reads compressed bytes, of which there are at most so many. */
  ByteBuffer unpack(long most) throws CompileException {
    int size = count(1);
    int end = in.position() + size;
    byte[] out =
        new byte[Faults.checkBuffer(limits, Math.min(most, size * BEST_RATIO), "An array")];
    int chunks = in.get();
    int filled = 0;
    try {
      for (int chunk = 0; chunk < Math.max(1, chunks); chunk++) {
        int length = fitting(chunks == 0 ? size - 1 : in.getInt(), 1);
        filled +=
            LZ4Factory.safeInstance()
                .safeDecompressor()
                .decompress(in.array(), in.position(), length, out, filled);
        in.position(in.position() + length);
      }
    } catch (LZ4Exception e) {
      throw Faults.damaged("Some of its compressed data is damaged.");
    }
    in.position(end);
    return ByteBuffer.wrap(out, 0, filled).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Reads compressed integers of 32 bits. */
  int[] ints(long count) throws CompileException {
    ByteBuffer data = unpackInts(count, 4);
    int common = data.getInt();
    int[] values = new int[(int) count];
    data.position(4 + (values.length + 3) / 4);
    int value = 0;
    for (int i = 0; i < values.length; i++) {
      value +=
          switch (code(data, 4, i)) {
            case 0 -> common;
            case 1 -> data.get();
            case 2 -> data.getShort();
            default -> data.getInt();
          };
      values[i] = value;
    }
    return values;
  }

  /** Reads compressed integers of 64 bits. */
  double[] longs(long count) throws CompileException {
    ByteBuffer data = unpackInts(count, 8);
    long common = data.getLong();
    double[] values = new double[(int) count];
    data.position(8 + (values.length + 3) / 4);
    long value = 0;
    for (int i = 0; i < values.length; i++) {
      value +=
          switch (code(data, 8, i)) {
            case 0 -> common;
            case 1 -> data.getShort();
            case 2 -> data.getInt();
            default -> data.getLong();
          };
      values[i] = (double) value;
    }
    return values;
  }

  private static int code(ByteBuffer data, int start, int index) {
    return (data.get(start + (index >> 2)) >> (2 * (index & 3))) & 3;
  }

  private ByteBuffer unpackInts(long count, int width) throws CompileException {
    Faults.checkBuffer(limits, count > Integer.MAX_VALUE ? -1 : count * width, "An array");
    long codes = width + (count + 3) / 4;
    ByteBuffer data = unpack(codes + count * width);
    if (count < 0 || data.limit() < codes) {
      throw Faults.damaged("An array is said to be longer than its data.");
    }
    return data;
  }
}
