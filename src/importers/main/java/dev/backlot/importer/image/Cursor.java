package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Walks through a file in memory. To step past its end is to find that it was cut short. */
final class Cursor {
  private final ByteBuffer bytes;

  Cursor(ByteBuffer file, ByteOrder order) {
    bytes = file.duplicate().order(order);
  }

  int position() {
    return bytes.position();
  }

  /** Moves to a place in the file. */
  Cursor at(long position) throws CompileException {
    return skip(position - bytes.position());
  }

  Cursor skip(long count) throws CompileException {
    need(count);
    bytes.position((int) (bytes.position() + count));
    return this;
  }

  /** Checks that so many more bytes are there. */
  void need(long count) throws CompileException {
    if (count > bytes.remaining() || count < -bytes.position()) {
      throw Faults.cut("before the end of its image");
    }
  }

  int u8() throws CompileException {
    need(1);
    return bytes.get() & 0xFF;
  }

  int u16() throws CompileException {
    need(2);
    return bytes.getChar();
  }

  int i32() throws CompileException {
    need(4);
    return bytes.getInt();
  }

  long u32() throws CompileException {
    return Integer.toUnsignedLong(i32());
  }

  /** Returns the next bytes, little-endian, without copying them. */
  ByteBuffer take(long count) throws CompileException {
    int start = bytes.position();
    skip(Math.max(0, count));
    return bytes.slice(start, bytes.position() - start).order(ByteOrder.LITTLE_ENDIAN);
  }
}
