package dev.backlot.importer.libgdx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Tree;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Parses a .g3db, which is in an early draft of UBJSON: {@code i} has 16 bits, and {@code a} and
 * {@code A} are arrays of one type.
 */
final class G3dBinary {
  private static final String NUMBERS = "BUiIlLdD";

  private final ByteBuffer in;

  private G3dBinary(byte[] bytes) {
    in = ByteBuffer.wrap(bytes);
  }

  static Tree parse(byte[] bytes) throws CompileException {
    try {
      G3dBinary parser = new G3dBinary(bytes);
      return parser.value(parser.marker(), 0);
    } catch (BufferUnderflowException e) {
      throw Faults.cut("in the middle of a value");
    }
  }

  private char marker() {
    return (char) (in.get() & 255);
  }

  private Tree value(char type, int depth) throws CompileException {
    Tree.checkDepth(depth);
    return switch (type) {
      case '{' -> object(depth);
      case '[' -> array(depth);
      case 'a', 'A' -> {
        char each = marker();
        yield items(each, fitting(type == 'a' ? marker() : in.getInt()), depth);
      }
      case 's', 'S' -> Tree.of(string(type));
      case 'T', 'F' -> Tree.of(String.valueOf(type == 'T'));
      case 'Z' -> Tree.NONE;
      default -> Tree.of(String.valueOf(number(type)));
    };
  }

  private double number(char type) throws CompileException {
    return switch (type) {
      case 'B', 'U' -> marker();
      case 'i' -> in.getShort();
      case 'I', 'l' -> in.getInt();
      case 'L' -> (double) in.getLong();
      case 'd' -> in.getFloat();
      case 'D' -> in.getDouble();
      default ->
          throw Faults.damaged(
              "Byte " + Faults.count(in.position() - 1L) + " is not as in a G3DB file.");
    };
  }

  private int fitting(long count) {
    if (count < 0 || count > in.remaining()) {
      throw new BufferUnderflowException();
    }
    return (int) count;
  }

  /** Lengths are as in later drafts, or else four plain bytes. */
  private int length(char type) {
    return fitting(
        type == 'i'
            ? marker()
            : type == 'I'
                ? in.getChar()
                : type == 'l'
                    ? in.getInt()
                    : type == 'L'
                        ? in.getLong()
                        : (long) type << 24 | marker() << 16 | in.getChar());
  }

  private String string(char type) {
    byte[] bytes = new byte[type == 's' ? marker() : length(type == 'S' ? marker() : type)];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }

  private Tree object(int depth) throws CompileException {
    List<Map.Entry<String, Tree>> members = new ArrayList<>();
    for (char type; (type = marker()) != '}'; ) {
      members.add(Map.entry(string(type), value(marker(), depth + 1)));
    }
    return Tree.named(members);
  }

  /** It may state its items' type and their count. */
  private Tree array(int depth) throws CompileException {
    char each = accept('$') ? marker() : 0;
    return items(each, accept('#') ? length(marker()) : -1, depth);
  }

  private boolean accept(char symbol) {
    boolean present = marker() == symbol;
    in.position(in.position() - (present ? 0 : 1));
    return present;
  }

  /** Takes no type if each item has its own, and no count if a bracket ends them. */
  private Tree items(char each, int count, int depth) throws CompileException {
    DoubleList numbers = new DoubleList();
    List<Tree> items = new ArrayList<>();
    for (int i = 0; count < 0 ? !accept(']') : i < count; i++) {
      char type = each == 0 || "ZTF".indexOf(each) >= 0 ? marker() : each;
      if (NUMBERS.indexOf(type) >= 0) {
        numbers.add(number(type));
      } else {
        items.add(value(type, depth + 1));
      }
    }
    return Tree.list("", numbers.toArray(), items);
  }
}
