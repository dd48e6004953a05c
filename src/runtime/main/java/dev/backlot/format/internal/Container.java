package dev.backlot.format.internal;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The constants of the file that holds a model or a texture: a header, a table of blocks, and the
 * blocks. The first block describes the asset, the second holds the buffers that its stand-in
 * needs, and the others hold the rest, so that a reader takes only as much as it wants.
 */
public final class Container {
  /** "BACKLOT" and a zero byte, read as a little-endian number. */
  public static final long MAGIC = 0x00544F4C4B434142L;

  /**
   * The version that is written. From 2, the description begins with named sections, each with its
   * length.
   */
  public static final int VERSION = 3;

  public static final int MODEL = 1;
  public static final int TEXTURE = 2;

  /** Stands for a texture that is stored elsewhere. Its description is the way there. */
  public static final int ALIAS = 3;

  public static final int HEADER_BYTES = 24;
  public static final int HEADER_CHECKSUM_AT = 20;
  public static final int TABLE_ROW_BYTES = 8;
  public static final int ALIGNMENT = 16;

  public static final int DESCRIPTION_BLOCK = 0;
  public static final int STAND_IN_BLOCK = 1;

  private Container() {}

  public static long aligned(long offset) {
    return (offset + ALIGNMENT - 1) & -ALIGNMENT;
  }

  /** Returns the checksum of the header, less the checksum's own field, and of the table. */
  public static int headerChecksum(ByteBuffer header, ByteBuffer table) {
    CRC32C crc = new CRC32C();
    crc.update(header.slice(0, HEADER_CHECKSUM_AT));
    crc.update(table.slice(0, table.limit()));
    return (int) crc.getValue();
  }
}
