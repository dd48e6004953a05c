package dev.backlot.importer.fbx.tree;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.source.Faults;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/**
 * An array of a binary file, which is inflated only if it is asked for, and a piece at a time.
 *
 * @param type the letter that the file gives it
 */
record PackedArray(char type, int count, boolean deflated, ByteBuffer bytes) {
  private static final int PIECE = 1 << 16;

  private interface Sink {
    void take(ByteBuffer piece, int first, int values);
  }

  static int size(char type) {
    return type == 'd' || type == 'l' ? 8 : type == 'f' || type == 'i' ? 4 : 1;
  }

  double[] doubles() throws CompileException {
    double[] all = new double[count];
    read((piece, first, values) -> convert(piece, all, first, values));
    return all;
  }

  float[] floats() throws CompileException {
    float[] all = new float[count];
    double[] some = new double[Math.min(count, PIECE)];
    read(
        (piece, first, values) -> {
          convert(piece, some, 0, values);
          for (int i = 0; i < values; i++) {
            all[first + i] = (float) some[i];
          }
        });
    return all;
  }

  int[] ints() throws CompileException {
    if (type != 'i') {
      return Arrays.stream(doubles()).mapToInt(value -> (int) value).toArray();
    }
    int[] all = new int[count];
    read((piece, first, values) -> piece.asIntBuffer().get(all, first, values));
    return all;
  }

  private void convert(ByteBuffer piece, double[] into, int first, int values) {
    if (type == 'd') {
      piece.asDoubleBuffer().get(into, first, values);
      return;
    }
    for (int i = 0; i < values; i++) {
      into[first + i] =
          switch (type) {
            case 'l' -> (double) piece.getLong(8 * i);
            case 'f' -> (double) piece.getFloat(4 * i);
            case 'i' -> (double) piece.getInt(4 * i);
            default -> (double) piece.get(i);
          };
    }
  }

  private void read(Sink sink) throws CompileException {
    int size = size(type);
    byte[] piece = new byte[size * Math.min(count, PIECE)];
    InputStream stored =
        new ByteArrayInputStream(bytes.array(), bytes.arrayOffset(), bytes.limit());
    Inflater inflater = new Inflater();
    try (InputStream in = deflated ? new InflaterInputStream(stored, inflater, 1 << 14) : stored) {
      for (int first = 0; first < count; first += PIECE) {
        int values = Math.min(PIECE, count - first);
        new DataInputStream(in).readFully(piece, 0, size * values);
        sink.take(ByteBuffer.wrap(piece).order(bytes.order()), first, values);
      }
    } catch (IOException e) {
      throw Faults.because(CompileException.Reason.DAMAGED, "An array in the file is damaged.", e);
    } finally {
      inflater.end();
    }
  }
}
