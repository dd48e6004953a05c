package dev.backlot.importer.fbx.tree;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.source.Faults;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Parses binary FBX, in either byte order. */
final class BinaryParser {
  private static final byte[] MAGIC = "Kaydara FBX Binary".getBytes(StandardCharsets.US_ASCII);
  private static final int FIRST_ELEMENT = 27;

  /** From this version on, offsets have 64 bits. */
  private static final int WIDE = 7500;

  /** Deflate cannot shrink anything more than this. */
  private static final int BEST_RATIO = 1032;

  private final ByteBuffer in;
  private final Limits limits;
  private boolean wide;

  BinaryParser(byte[] file, Limits limits) {
    in = ByteBuffer.wrap(file);
    this.limits = limits;
  }

  static boolean takes(byte[] file) {
    return Arrays.equals(file, 0, Math.min(file.length, MAGIC.length), MAGIC, 0, MAGIC.length);
  }

  Element parse() throws CompileException {
    if (in.limit() < FIRST_ELEMENT) {
      throw Faults.cut("inside its header");
    }
    in.order(in.get(22) == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    wide = in.getInt(23) >= WIDE;
    Element root = new Element("file");
    root.addWhole(in.getInt(23));
    try {
      in.position(FIRST_ELEMENT);
      readChildren(root, Long.MAX_VALUE, 1);
    } catch (BufferUnderflowException e) {
      throw Faults.cut("in the middle of a section");
    }
    return root;
  }

  private long offset() {
    return wide ? in.getLong() : Integer.toUnsignedLong(in.getInt());
  }

  /** A list ends with an element of zeros, or with its parent. */
  private void readChildren(Element parent, long parentEnd, int depth) throws CompileException {
    Element.checkDepth(depth);
    while (in.position() < parentEnd) {
      long end = offset();
      long count = offset();
      offset();
      Element element = new Element(text(take(in.get() & 255)).intern());
      if (end == 0) {
        return;
      } else if (end > in.limit()) {
        throw Faults.cut(in.limit(), end, "or more bytes");
      }
      for (long i = 0; i < count; i++) {
        readValue(element);
      }
      if (end < in.position() || end > parentEnd) {
        throw Faults.damaged(
            "The section " + Faults.quote(element.name()) + " has a wrong length.");
      }
      readChildren(element, end, depth + 1);
      in.position((int) end);
      parent.add(element);
    }
  }

  private void readValue(Element element) throws CompileException {
    char type = (char) in.get();
    switch (type) {
      case 'B', 'C', 'Z' -> element.addWhole(in.get());
      case 'Y' -> element.addWhole(in.getShort());
      case 'I' -> element.addWhole(in.getInt());
      case 'L' -> element.addWhole(in.getLong());
      case 'F' -> element.addNumber(in.getFloat());
      case 'D' -> element.addNumber(in.getDouble());
      case 'S', 'R' -> {
        ByteBuffer bytes = take(in.getInt());
        // Old files embed an image as a string.
        element.addData(type == 'R' || element.name().equals("Content") ? bytes : text(bytes));
      }
      case 'b', 'c', 'i', 'l', 'f', 'd' -> element.setArray(array(type));
      default ->
          throw Faults.damaged(
              "The section "
                  + Faults.quote(element.name())
                  + " holds a kind of value that FBX does not have.");
    }
  }

  private PackedArray array(char type) throws CompileException {
    long count = Integer.toUnsignedLong(in.getInt());
    boolean deflated = in.getInt() != 0;
    ByteBuffer bytes = take(in.getInt());
    long size = count * PackedArray.size(type);
    if (size > (long) bytes.limit() * (deflated ? BEST_RATIO : 1)) {
      throw Faults.damaged("An array claims " + Faults.count(count) + " values, and holds fewer.");
    }
    Faults.checkBuffer(limits, size, "An array");
    return new PackedArray(type, (int) count, deflated, bytes);
  }

  private ByteBuffer take(int length) {
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    ByteBuffer bytes = in.slice(in.position(), length).order(in.order());
    in.position(in.position() + length);
    return bytes;
  }

  private static String text(ByteBuffer bytes) {
    return new String(bytes.array(), bytes.arrayOffset(), bytes.limit(), StandardCharsets.UTF_8);
  }
}
