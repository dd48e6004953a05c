package dev.backlot.format.internal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Collects a description and the buffers that it names, and writes them as a container. */
public final class ContainerWriter {
  /** A block is closed at this size, unless one buffer alone is larger. */
  private static final long BLOCK_BYTES = 256 << 20;

  /** The JDK copies a heap buffer whole before writing it, so large ones go in pieces. */
  private static final int WRITE_BYTES = 1 << 20;

  private final List<Block> blocks = new ArrayList<>(List.of(new Block(), new Block()));
  private final Map<Contents, BlockOffset> placed = new HashMap<>();
  private ByteBuffer description = ByteBuffer.allocate(4096).order(LITTLE_ENDIAN);

  private final Map<String, ByteBuffer> sections = new TreeMap<>();

  private record BlockOffset(int block, int offset) {}

  /** Equal buffers are stored once. A buffer's own hash code would be ten times as slow. */
  private record Contents(ByteBuffer bytes) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Contents that && bytes.equals(that.bytes);
    }

    @Override
    public int hashCode() {
      CRC32C crc = new CRC32C();
      crc.update(bytes.duplicate());
      return (int) crc.getValue();
    }
  }

  private static final class Block {
    final List<ByteBuffer> pieces = new ArrayList<>();
    long bytes;

    int add(ByteBuffer buffer) {
      int offset = Math.toIntExact(Container.aligned(bytes));
      if (offset > bytes) {
        pieces.add(ByteBuffer.allocate((int) (offset - bytes)));
      }
      pieces.add(buffer);
      bytes = (long) offset + buffer.limit();
      return offset;
    }
  }

  public void i32(int value) {
    room(4).putInt(value);
  }

  public void i64(long value) {
    room(8).putLong(value);
  }

  public void f64(double value) {
    room(8).putDouble(value);
  }

  public void flag(boolean value) {
    room(1).put((byte) (value ? 1 : 0));
  }

  public void text(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    i32(bytes.length);
    room(bytes.length).put(bytes);
  }

  public void choice(Enum<?> value) {
    text(value.name());
  }

  public void vec3(Vec3 value) {
    room(24).putDouble(value.x()).putDouble(value.y()).putDouble(value.z());
  }

  public void vec4(Vec4 value) {
    room(32).putDouble(value.x()).putDouble(value.y()).putDouble(value.z()).putDouble(value.w());
  }

  public <T> void list(Collection<T> values, Consumer<T> each) {
    i32(values.size());
    values.forEach(each);
  }

  /** Stores the bytes from zero to the buffer's limit; once, however often it is named. */
  public void buffer(ByteBuffer buffer) {
    BlockOffset place =
        placed.computeIfAbsent(
            new Contents(buffer.slice(0, buffer.limit())),
            unplaced -> {
              long used = lastBlock().bytes;
              boolean mayGrow = blocks.size() - 1 == Container.STAND_IN_BLOCK || used == 0;
              if (!mayGrow && used + buffer.limit() > BLOCK_BYTES) {
                blocks.add(new Block());
              }
              return new BlockOffset(blocks.size() - 1, lastBlock().add(buffer));
            });
    i32(place.block());
    i32(place.offset());
    i32(buffer.limit());
  }

  /** Keeps what is described meanwhile apart, under a name. */
  public void section(String name, Runnable describe) {
    ByteBuffer outside = description;
    description = ByteBuffer.allocate(0);
    describe.run();
    sections.put(name, description.flip());
    description = outside;
  }

  private void putSectionsFirst() {
    ByteBuffer rest = description.flip();
    description = ByteBuffer.allocate(0);
    list(
        sections.entrySet(),
        section -> {
          text(section.getKey());
          i32(section.getValue().limit());
          room(section.getValue().limit()).put(section.getValue());
        });
    room(rest.limit()).put(rest);
  }

  /** Buffers named from here on are not needed by the stand-in. */
  public void endStandIn() {
    blocks.add(new Block());
  }

  public void write(int kind, Path file) throws IOException {
    putSectionsFirst();
    blocks.get(Container.DESCRIPTION_BLOCK).add(description.flip());
    ByteBuffer table =
        ByteBuffer.allocate(blocks.size() * Container.TABLE_ROW_BYTES).order(LITTLE_ENDIAN);
    for (Block block : blocks) {
      CRC32C crc = new CRC32C();
      block.pieces.forEach(piece -> crc.update(piece.slice(0, piece.limit())));
      table.putInt(Math.toIntExact(block.bytes)).putInt((int) crc.getValue());
    }
    ByteBuffer header = ByteBuffer.allocate(Container.HEADER_BYTES).order(LITTLE_ENDIAN);
    header.putLong(Container.MAGIC).putInt(Container.VERSION).putInt(kind).putInt(blocks.size());
    header.putInt(Container.headerChecksum(header, table));

    try (FileChannel out = FileChannel.open(file, CREATE, WRITE, TRUNCATE_EXISTING)) {
      writeAll(out, header);
      writeAll(out, table);
      for (Block block : blocks) {
        long at = out.position();
        writeAll(out, ByteBuffer.allocate((int) (Container.aligned(at) - at)));
        for (ByteBuffer piece : block.pieces) {
          writeAll(out, piece);
        }
      }
    }
  }

  private static void writeAll(FileChannel out, ByteBuffer bytes) throws IOException {
    for (int at = 0; at < bytes.limit(); ) {
      at += out.write(bytes.slice(at, Math.min(WRITE_BYTES, bytes.limit() - at)));
    }
  }

  private Block lastBlock() {
    return blocks.get(blocks.size() - 1);
  }

  private ByteBuffer room(int bytes) {
    if (description.remaining() < bytes) {
      ByteBuffer larger = ByteBuffer.allocate(description.capacity() * 2 + bytes);
      description = larger.order(LITTLE_ENDIAN).put(description.flip());
    }
    return description;
  }

  <K, V> void map(Map<K, V> values, Consumer<K> key, Consumer<V> value) {
    list(
        new TreeMap<>(values).entrySet(),
        entry -> {
          key.accept(entry.getKey());
          value.accept(entry.getValue());
        });
  }
}
