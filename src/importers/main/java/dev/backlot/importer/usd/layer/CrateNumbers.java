package dev.backlot.importer.usd.layer;

import dev.backlot.base.Halves;
import dev.backlot.compiler.CompileException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * One of a crate's types that are made of numbers.
 *
 * @param width how many numbers a value has
 * @param side of a matrix; else 0
 */
record CrateNumbers(Kind kind, int width, int side) {
  static final CrateNumbers DOUBLES = new CrateNumbers(Kind.DOUBLE, 1, 0);

  /** Shorter arrays are never compressed. */
  private static final int FEWEST_COMPRESSED = 16;

  private static final List<Kind> SCALARS =
      List.of(
          Kind.BYTE,
          Kind.BYTE,
          Kind.INT,
          Kind.INT,
          Kind.LONG,
          Kind.LONG,
          Kind.HALF,
          Kind.FLOAT,
          Kind.DOUBLE);
  private static final List<Kind> VECTORS = List.of(Kind.DOUBLE, Kind.FLOAT, Kind.HALF, Kind.INT);

  /** How one number is stored. */
  enum Kind {
    BYTE(1),
    INT(4),
    LONG(8),
    HALF(2),
    FLOAT(4),
    DOUBLE(8);

    private final int bytes;

    Kind(int bytes) {
      this.bytes = bytes;
    }
  }

  static Optional<CrateNumbers> ofType(int type) {
    if (type >= 1 && type <= 9) {
      return Optional.of(new CrateNumbers(SCALARS.get(type - 1), 1, 0));
    } else if (type >= 13 && type <= 15) {
      return Optional.of(new CrateNumbers(Kind.DOUBLE, (type - 11) * (type - 11), type - 11));
    } else if (type >= 16 && type <= 18) {
      return Optional.of(new CrateNumbers(VECTORS.get(type - 16), 4, 0));
    } else if (type >= 19 && type <= 30) {
      return Optional.of(new CrateNumbers(VECTORS.get((type - 19) % 4), 2 + (type - 19) / 4, 0));
    }
    return type == 56 ? Optional.of(DOUBLES) : Optional.empty();
  }

  /** What does not fit 32 bits is there as a float, an int, or a signed byte for each number. */
  Numbers inline(int bits) {
    if (width * kind.bytes <= 4) {
      return read(ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(0, bits), width);
    } else if (width == 1) {
      return new Numbers(kind == Kind.LONG ? (double) bits : Float.intBitsToFloat(bits));
    }
    double[] values = new double[width];
    for (int i = 0; i < (side > 0 ? side : width); i++) {
      values[i * (side + 1)] = (byte) (bits >> (8 * i));
    }
    return new Numbers(values);
  }

  Numbers read(CrateBytes from, long count) throws CompileException {
    int numbers = from.fitting(count, width * kind.bytes) * width;
    Numbers read = read(from.in.slice().order(ByteOrder.LITTLE_ENDIAN), numbers);
    from.in.position(from.in.position() + numbers * kind.bytes);
    return read;
  }

  private Numbers read(ByteBuffer in, int count) {
    return switch (kind) {
      case BYTE -> new Numbers(IntStream.range(0, count).map(i -> in.get(i) & 0xFF).toArray());
      case INT -> new Numbers(IntStream.range(0, count).map(i -> in.getInt(4 * i)).toArray());
      case LONG -> doubles(count, i -> (double) in.getLong(8 * i));
      case HALF -> doubles(count, i -> Halves.toFloat(in.getShort(2 * i)));
      case DOUBLE -> doubles(count, i -> in.getDouble(8 * i));
      case FLOAT -> {
        float[] floats = new float[count];
        in.asFloatBuffer().get(floats);
        yield new Numbers(floats);
      }
    };
  }

  private static Numbers doubles(int count, IntToDoubleFunction value) {
    return new Numbers(IntStream.range(0, count).mapToDouble(value).toArray());
  }

  /** Compressed fractions are all whole, or are picked from a short table. */
  Numbers unpack(CrateBytes from, long count) throws CompileException {
    if (count < FEWEST_COMPRESSED) {
      return read(from, count);
    } else if (kind == Kind.INT) {
      return new Numbers(from.ints(count));
    } else if (kind == Kind.LONG) {
      return new Numbers(from.longs(count));
    } else if (from.in.get() == 'i') {
      return new Numbers(new Numbers(from.ints(count)).floats());
    }
    Numbers table = read(from, from.in.getInt());
    int[] picks = from.ints(count);
    return doubles(picks.length, i -> table.get(picks[i]));
  }
}
