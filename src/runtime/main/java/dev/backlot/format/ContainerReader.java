package dev.backlot.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.format.internal.FileBytes;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/** Reads a container's description in order, and each block when a buffer in it is first named. */
final class ContainerReader {
  /** Small enough that a piece is still in the processor's cache when it is checksummed. */
  private static final int READ_BYTES = 256 << 10;

  private final FileBytes file;
  private final int kind;
  private final Map<String, ByteBuffer> sections = new HashMap<>();
  private final Storage storage;
  private final ByteBuffer table;
  private final long[] offsets;
  private ByteBuffer description;
  private boolean passingOver;
  private final Map<Integer, ByteBuffer> blocks = new HashMap<>();

  /** Reads one value from the description. */
  interface Part<T> {
    T read(ContainerReader in) throws IOException;
  }

  /** Opens the file and reads a value from it; memory is freed if that fails. */
  static <T> T read(Path file, int kind, Part<T> whole) throws IOException {
    Storage storage = new Storage();
    boolean read = false;
    try (FileBytes bytes = new FileBytes(file)) {
      T value = whole.read(new ContainerReader(bytes, kind, storage));
      read = true;
      return value;
    } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new DamagedFileException("The compiled file's description makes no sense.", e);
    } finally {
      if (!read) {
        storage.close();
      }
    }
  }

  private ContainerReader(FileBytes file, int wanted, Storage storage) throws IOException {
    this.file = file;
    this.storage = storage;
    ByteBuffer header = heap(Container.HEADER_BYTES);
    fill(header, 0);
    if (header.getLong() != Container.MAGIC) {
      throw new DamagedFileException("This is not a file that Backlot compiled.");
    }
    int version = header.getInt();
    if (version != Container.PLAIN_VERSION && version != Container.SECTIONED_VERSION) {
      throw new DamagedFileException(
          "The file has format version " + version + ", which needs a later Backlot.");
    }
    kind = header.getInt();
    if (kind != wanted && !(wanted == Container.TEXTURE && isAlias())) {
      throw new DamagedFileException(
          "This compiled file is not a " + (wanted == Container.MODEL ? "model." : "texture."));
    }
    long tableBytes = Integer.toUnsignedLong(header.getInt()) * Container.TABLE_ROW_BYTES;
    requireBytes(Container.HEADER_BYTES + tableBytes);
    table = heap((int) tableBytes);
    fill(table, Container.HEADER_BYTES);
    if (header.getInt() != Container.headerChecksum(header, table)) {
      throw altered();
    }
    offsets = new long[table.limit() / Container.TABLE_ROW_BYTES];
    long end = Container.HEADER_BYTES + tableBytes;
    for (int block = 0; block < offsets.length; block++) {
      offsets[block] = Container.aligned(end);
      end = offsets[block] + Integer.toUnsignedLong(blockBytes(block));
    }
    requireBytes(end);
    description = load(Container.DESCRIPTION_BLOCK, heap(blockBytes(Container.DESCRIPTION_BLOCK)));
    for (int left = version == Container.PLAIN_VERSION ? 0 : count(); left > 0; left--) {
      String name = text();
      int bytes = count();
      sections.put(name, description.slice(description.position(), bytes));
      description.position(description.position() + bytes);
    }
  }

  boolean isAlias() {
    return kind == Container.ALIAS;
  }

  /** Reads a section, or returns the other value if there is none of that name. */
  <T> T section(String name, Part<T> contents, T otherwise) throws IOException {
    ByteBuffer section = sections.get(name);
    if (section == null) {
      return otherwise;
    }
    ByteBuffer outside = description;
    description = section.duplicate().order(LITTLE_ENDIAN);
    T value = contents.read(this);
    description = outside;
    return value;
  }

  Storage storage() {
    return storage;
  }

  int i32() {
    return description.getInt();
  }

  long i64() {
    return description.getLong();
  }

  double f64() {
    return description.getDouble();
  }

  boolean flag() {
    return description.get() != 0;
  }

  String text() {
    byte[] bytes = new byte[count()];
    description.get(bytes);
    return new String(bytes, UTF_8);
  }

  <E extends Enum<E>> E choice(Class<E> type) {
    return Enum.valueOf(type, text());
  }

  Vec3 vec3() {
    return new Vec3(f64(), f64(), f64());
  }

  Vec4 vec4() {
    return new Vec4(f64(), f64(), f64(), f64());
  }

  <T> List<T> list(Part<T> each) throws IOException {
    List<T> values = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      values.add(each.read(this));
    }
    return values;
  }

  /** Has every buffer from here on come out empty, and no block be read. */
  void passOverBuffers() {
    passingOver = true;
  }

  ByteBuffer buffer() throws IOException {
    int index = i32();
    if (passingOver) {
      description.position(description.position() + 2 * Integer.BYTES);
      return heap(0);
    }
    ByteBuffer block = blocks.get(index);
    if (block == null) {
      block = load(index, storage.allocate(blockBytes(index)));
      blocks.put(index, block);
    }
    return block.slice(i32(), i32()).order(LITTLE_ENDIAN);
  }

  private int count() {
    int count = i32();
    if (count < 0 || count > description.remaining()) {
      throw new BufferUnderflowException();
    }
    return count;
  }

  private int blockBytes(int block) {
    return table.getInt(block * Container.TABLE_ROW_BYTES);
  }

  private ByteBuffer load(int block, ByteBuffer into) throws IOException {
    CRC32C crc = new CRC32C();
    for (long at = 0; at < into.limit(); at += READ_BYTES) {
      ByteBuffer piece = into.slice((int) at, (int) Math.min(READ_BYTES, into.limit() - at));
      fill(piece, offsets[block] + at);
      crc.update(piece);
    }
    if ((int) crc.getValue() != table.getInt(block * Container.TABLE_ROW_BYTES + 4)) {
      throw altered();
    }
    return into;
  }

  private void fill(ByteBuffer into, long from) throws IOException {
    if (!file.fill(into, from)) {
      throw cutShort();
    }
    into.flip();
  }

  private void requireBytes(long bytes) throws IOException {
    if (file.size() < bytes) {
      throw cutShort();
    }
  }

  private static ByteBuffer heap(int bytes) {
    return ByteBuffer.allocate(bytes).order(LITTLE_ENDIAN);
  }

  private static DamagedFileException cutShort() {
    return new DamagedFileException("The compiled file ends early. It may still be being copied.");
  }

  private static DamagedFileException altered() {
    return new DamagedFileException("The compiled file is damaged: a checksum does not match.");
  }
}
