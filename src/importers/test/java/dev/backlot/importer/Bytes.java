package dev.backlot.importer;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Builds a small binary file. */
final class Bytes {
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);

  static Bytes little() {
    Bytes bytes = new Bytes();
    bytes.buffer.order(ByteOrder.LITTLE_ENDIAN);
    return bytes;
  }

  static Bytes big() {
    return new Bytes();
  }

  Bytes text(String latin) {
    return raw(latin.getBytes(StandardCharsets.ISO_8859_1));
  }

  Bytes raw(byte[] bytes) {
    buffer.put(bytes);
    return this;
  }

  Bytes zeros(int count) {
    return raw(new byte[count]);
  }

  Bytes u8(int... values) {
    Arrays.stream(values).forEach(value -> buffer.put((byte) value));
    return this;
  }

  Bytes u16(int... values) {
    Arrays.stream(values).forEach(value -> buffer.putShort((short) value));
    return this;
  }

  Bytes i32(int... values) {
    Arrays.stream(values).forEach(buffer::putInt);
    return this;
  }

  Bytes f32(double... values) {
    Arrays.stream(values).forEach(value -> buffer.putFloat((float) value));
    return this;
  }

  Bytes f64(double... values) {
    Arrays.stream(values).forEach(buffer::putDouble);
    return this;
  }

  int size() {
    return buffer.position();
  }

  byte[] done() {
    return Arrays.copyOf(buffer.array(), size());
  }
}
