package dev.backlot.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/**
 * A gzipped tar with a folder for each GUID. Such a stream can be read only from its start, so one
 * pass writes every file into one plain file in the cache, and a list of where each lies.
 */
final class UnityPackage {
  /** The default limit of a source. What is larger is listed, and not kept. */
  private static final long LARGEST_KEPT = 4L << 30;

  /** Past a gigabyte, it may grow so many times. Real packages grow less than twenty. */
  private static final long MOST_GROWTH = 200;

  private static final int MOST_ENTRIES = 2_000_000;
  private static final int LONGEST_NAME = 4096;

  private final Path file;
  private final String key;

  /** One file, under its name in Unity, and its place in the unpacked bytes. */
  record Entry(String name, long size, long modified, long crc, long offset) {}

  private record Listing(List<Entry> entries) {}

  UnityPackage(Path file, FileStamp stamp) {
    this.file = file;
    key = Digest.of(List.of(Disk.real(file).toString(), stamp.text()));
  }

  /** Returns where Unity's own picture of an asset is listed: under a name that scans pass over. */
  static String previewOf(String asset) {
    int name = asset.lastIndexOf('/') + 1;
    return asset.substring(0, name) + "._" + asset.substring(name) + ".png";
  }

  List<Entry> entries() throws IOException {
    Path list = kept("list");
    Optional<Listing> known = RecordCodec.read(Listing.class, list);
    return known.isPresent() ? known.get().entries() : unpack();
  }

  /**
   * Opens the unpacked bytes at a place. If the cache has dropped them, that takes another pass.
   */
  InputStream openAt(long offset) throws IOException {
    Path bytes = kept("bytes");
    synchronized (this) {
      if (Files.notExists(bytes)) {
        var unused = unpack();
      }
    }
    return Channels.newInputStream(FileChannel.open(bytes).position(offset));
  }

  /** Says that the unpacked bytes are not what they were. */
  void forget() {
    Disk.delete(kept("bytes"));
  }

  private Path kept(String ending) {
    return PackageCache.current().use("packages/" + key + "." + ending);
  }

  private List<Entry> unpack() throws IOException {
    PackageCache cache = PackageCache.current();
    Path draft = cache.draft();
    try {
      List<Entry> entries;
      try (FileChannel packed = FileChannel.open(file);
          OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 20)) {
        entries = new Pass(packed, out, cache).run();
      }
      Files.createDirectories(Disk.parent(kept("bytes")));
      cache.added(Files.size(LockedFiles.move(draft, kept("bytes"))));
      AtomicFile.write(kept("list"), RecordCodec.encode(Listing.class, new Listing(entries)));
      return entries;
    } catch (ZipException | ClosedByInterruptException e) {
      throw e;
    } catch (IOException e) {
      throw new IOException(
          Disk.name(file) + " could not be unpacked into the cache: " + Disk.explain(e), e);
    } finally {
      Disk.delete(draft);
      cache.unpacking(file, 1);
    }
  }

  private final class Pass {
    private final FileChannel packed;
    private final OutputStream out;
    private final PackageCache cache;
    private final byte[] piece = new byte[1 << 16];
    private final Map<String, String> names = new HashMap<>();
    private final List<Entry> found = new ArrayList<>();
    private final long length;
    private long unpacked;
    private long written;
    private long nextReport;

    Pass(FileChannel packed, OutputStream out, PackageCache cache) throws IOException {
      this.packed = packed;
      this.out = out;
      this.cache = cache;
      length = packed.size();
    }

    List<Entry> run() throws IOException {
      try (InputStream plain =
              reading(() -> new GZIPInputStream(Channels.newInputStream(packed), piece.length));
          TarArchiveInputStream tar =
              new TarArchiveInputStream(new BufferedInputStream(plain, piece.length))) {
        for (TarArchiveEntry entry; (entry = reading(tar::getNextEntry)) != null; ) {
          take(entry, tar);
        }
        // The checksum of the whole comes after the tar's padding.
        var unused = reading(() -> plain.skip(1 << 20));
      }
      return found.stream().flatMap(entry -> named(entry).stream()).toList();
    }

    private void take(TarArchiveEntry entry, InputStream tar) throws IOException {
      String name = entry.getName().replace('\\', '/').replaceFirst("^(\\./)+", "");
      unpacked += 512 + entry.getRealSize();
      if (found.size() + names.size() > MOST_ENTRIES
          || unpacked > Math.max(1L << 30, MOST_GROWTH * length)) {
        throw new ZipException(
            Disk.name(file) + " unpacks to far more than a package does, so it is not opened.");
      } else if (!entry.isFile() || entry.isSymbolicLink() || entry.isLink()) {
        return;
      } else if (name.endsWith("/pathname")) {
        String text = new String(reading(() -> tar.readNBytes(LONGEST_NAME)), UTF_8);
        names.put(name.replace("/pathname", ""), text.lines().findFirst().orElse(""));
        return;
      }
      long start = written;
      CRC32 sum = new CRC32();
      for (int count;
          entry.getRealSize() <= LARGEST_KEPT && (count = reading(() -> tar.read(piece))) >= 0; ) {
        sum.update(piece, 0, count);
        out.write(piece, 0, count);
        written += count;
        if (written > nextReport) {
          nextReport = written + (8 << 20);
          cache.unpacking(file, Math.min(0.99, (double) packed.position() / length));
        }
      }
      found.add(
          new Entry(
              name,
              entry.getRealSize(),
              entry.getLastModifiedTime().toMillis(),
              sum.getValue(),
              start));
    }

    private Optional<Entry> named(Entry entry) {
      int slash = entry.name.lastIndexOf('/');
      String asset =
          names.getOrDefault(entry.name.substring(0, Math.max(0, slash)), "").replace('\\', '/');
      String name =
          switch (entry.name.substring(slash + 1)) {
            case "asset" -> asset;
            case "asset.meta" -> asset + ".meta";
            case "preview.png" -> previewOf(asset);
            default -> "";
          };
      return asset.isEmpty() || name.isEmpty()
          ? Optional.empty()
          : Optional.of(new Entry(name, entry.size, entry.modified, entry.crc, entry.offset));
    }

    /** Tells the package's faults from the cache's. */
    private <T> T reading(Reading<T> step) throws IOException {
      try {
        return step.get();
      } catch (ClosedByInterruptException e) {
        throw e;
      } catch (IOException | IllegalArgumentException e) {
        throw new ZipException(
            Disk.name(file) + " is cut short or damaged. It may still be being downloaded.");
      }
    }
  }

  private interface Reading<T> {
    T get() throws IOException;
  }
}
