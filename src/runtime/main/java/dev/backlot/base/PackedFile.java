package dev.backlot.base;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a zip or a Unity package: enough to read it without the list of the others.
 *
 * @param header where its local header starts; -1 for a folder
 */
record PackedFile(long size, long modified, long crc, long header, int method, boolean encrypted)
    implements BasicFileAttributes {
  static final PackedFile FOLDER = new PackedFile(0, 0, 0, -1, 0, false);

  /** Where a local header gives the lengths of its name and its extra field, which end it. */
  private static final int LENGTHS_AT = 26;

  static PackedFile of(ZipArchiveEntry entry) {
    return new PackedFile(
        entry.getSize(),
        entry.getTime(),
        entry.getCrc(),
        entry.getLocalHeaderOffset(),
        entry.getMethod(),
        entry.getGeneralPurposeBit().usesEncryption());
  }

  InputStream open(Path zip) throws IOException {
    String name = Disk.name(zip);
    if (encrypted) {
      throw new ZipException(name + " is encrypted. Unpack it with its password.");
    }
    InputStream in = new BufferedInputStream(Files.newInputStream(zip), 1 << 16);
    try {
      in.skipNBytes(header + LENGTHS_AT);
      in.skipNBytes((in.read() | in.read() << 8) + (long) (in.read() | in.read() << 8));
      return new Checked(inflating(in, name), name, () -> {});
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e instanceof ZipException known ? known : spoilt(name);
    }
  }

  /** Takes an entry of a Unity package, whose bytes are stored as they are. */
  static PackedFile of(UnityPackage.Entry entry) {
    return new PackedFile(
        entry.size(), entry.modified(), entry.crc(), entry.offset(), ZipEntry.STORED, false);
  }

  InputStream open(UnityPackage unpacked, String name) throws IOException {
    return new Checked(
        new BufferedInputStream(unpacked.openAt(header), (int) Math.min(size + 1, 1 << 16)),
        name,
        unpacked::forget);
  }

  private InputStream inflating(InputStream in, String name) throws IOException {
    DeflateParameters bare = new DeflateParameters();
    bare.setWithZlibHeader(false);
    return switch (Objects.requireNonNullElse(
        ZipMethod.getMethodByCode(method), ZipMethod.UNKNOWN)) {
      case STORED -> in;
      case DEFLATED -> new DeflateCompressorInputStream(in, bare);
      case ENHANCED_DEFLATED -> new Deflate64CompressorInputStream(in);
      case BZIP2 -> new BZip2CompressorInputStream(in);
      default ->
          throw new ZipException(
              name
                  + " is packed in a way that Backlot does not read, such as LZMA. Pack it again with Deflate.");
    };
  }

  private static ZipException spoilt(String name) {
    return new ZipException(
        name + " is damaged: this file does not unpack to what the archive says.");
  }

  @Override
  public FileTime lastModifiedTime() {
    return FileTime.fromMillis(modified);
  }

  @Override
  public FileTime lastAccessTime() {
    return lastModifiedTime();
  }

  @Override
  public FileTime creationTime() {
    return lastModifiedTime();
  }

  @Override
  public boolean isRegularFile() {
    return header >= 0;
  }

  @Override
  public boolean isDirectory() {
    return header < 0;
  }

  @Override
  public boolean isSymbolicLink() {
    return false;
  }

  @Override
  public boolean isOther() {
    return false;
  }

  @Override
  public @Nullable Object fileKey() {
    return null;
  }

  /** Gives the stated number of bytes and no more, and ends only if they are the stated ones. */
  private final class Checked extends InputStream {
    private final InputStream in;
    private final String name;
    private final Runnable onSpoilt;
    private final CRC32 sum = new CRC32();
    private long left = size;

    Checked(InputStream in, String name, Runnable onSpoilt) {
      this.onSpoilt = onSpoilt;
      this.in = in;
      this.name = name;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 255;
    }

    @Override
    public int read(byte[] into, int at, int most) throws IOException {
      try {
        if (left == 0 && sum.getValue() == crc && (method == ZipEntry.STORED || in.read() < 0)) {
          return -1;
        }
        int count = left <= 0 ? -1 : in.read(into, at, (int) Math.min(most, left));
        if (count >= 0) {
          sum.update(into, at, count);
          left -= count;
          return count;
        }
      } catch (ClosedByInterruptException e) {
        throw e;
      } catch (IOException | RuntimeException e) {
        throw spoilt(name);
      }
      onSpoilt.run();
      throw spoilt(name);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
