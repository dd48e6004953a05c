package dev.backlot.format.internal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.format.DamagedFileException;
import dev.backlot.format.Storage;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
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
public final class ContainerReader {
  /** Small enough that a piece is still in the processor's cache when it is checksummed. */
  private static final int READ_BYTES = 256 << 10;

  private final FileBytes file;
  private final int kind;
  private final int version;
  private final Map<String, ByteBuffer> sections = new HashMap<>();
  private final Storage storage;
  private final ByteBuffer table;
  private final long[] offsets;
  private ByteBuffer description;
  private boolean passingOver;
  private final Map<Integer, ByteBuffer> blocks = new HashMap<>();

  /** Reads one value from the description. */
  public interface Reading<T> {
    T read(ContainerReader in) throws IOException;
  }

  /** Opens the file and reads a value from it; memory is freed if that fails. */
  public static <T> T read(Path file, int kind, Reading<T> whole) throws IOException {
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
    version = header.getInt();
    if (version < 1 || version > Container.VERSION) {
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
    for (int left = version == 1 ? 0 : count(); left > 0; left--) {
      String name = text();
      int bytes = count();
      sections.put(name, description.slice(description.position(), bytes));
      description.position(description.position() + bytes);
    }
  }

  /** Returns whether the file has an earlier layout than the one that is written. */
  boolean isOlder() {
    return version < Container.VERSION;
  }

  public boolean isAlias() {
    return kind == Container.ALIAS;
  }

  /** Reads a section, or returns the other value if there is none of that name. */
  public <T> T section(String name, Reading<T> contents, T otherwise) throws IOException {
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

  public Storage storage() {
    return storage;
  }

  public int i32() {
    return description.getInt();
  }

  public long i64() {
    return description.getLong();
  }

  public double f64() {
    return description.getDouble();
  }

  public boolean flag() {
    return description.get() != 0;
  }

  public String text() {
    byte[] bytes = new byte[count()];
    description.get(bytes);
    return new String(bytes, UTF_8);
  }

  public <E extends Enum<E>> E choice(Class<E> type) {
    return Enum.valueOf(type, text());
  }

  public Vec3 vec3() {
    return new Vec3(f64(), f64(), f64());
  }

  public Vec4 vec4() {
    return new Vec4(f64(), f64(), f64(), f64());
  }

  public <T> List<T> list(Reading<T> each) throws IOException {
    List<T> values = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      values.add(each.read(this));
    }
    return values;
  }

  /** Has every buffer from here on come out empty, and no block be read. */
  public void passOverBuffers() {
    passingOver = true;
  }

  public ByteBuffer buffer() throws IOException {
    int index = i32();
    int offset = i32();
    int length = i32();
    if (passingOver || length == 0) {
      return heap(0);
    }
    ByteBuffer block = blocks.get(index);
    if (block == null) {
      block = load(index, storage.allocate(blockBytes(index)));
      blocks.put(index, block);
    }
    return block.slice(offset, length).order(LITTLE_ENDIAN);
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

  <K, V> Map<K, V> map(Reading<K> key, Reading<V> value) throws IOException {
    Map<K, V> map = new HashMap<>();
    for (int left = count(); left > 0; left--) {
      map.put(key.read(this), value.read(this));
    }
    return map;
  }
}
