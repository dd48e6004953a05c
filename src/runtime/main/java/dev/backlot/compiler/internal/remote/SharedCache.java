package dev.backlot.compiler.internal.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.Notices;
import dev.backlot.base.RecordCodec;
import dev.backlot.base.Threads;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.host.Cache;
import dev.backlot.compiler.internal.remote.Transfer.Length;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The layout of Bazel's and ccache's HTTP caches. {@code cas/SHA256} holds bytes. {@code ac/SHA256}
 * is named by a source's contents and by what is made of it, and lists the latest results: there
 * may be several, since the files that the source names are not known before it is read.
 */
public final class SharedCache {
  private static final int MOST_RESULTS = 4;
  private static final int MOST_ENTRY_BYTES = 32 << 20;

  /** So much of an entry is worth waiting for as a blob is. It may hold a few small files. */
  private static final int USUAL_ENTRY_BYTES = 128 << 10;

  /** An upload is two or three requests in a row, and so mostly waiting. */
  private static final int UPLOADERS = 32;

  private final Notices notices;
  private final ExecutorService uploads = Threads.pool("backlot-upload", UPLOADERS);
  private final AtomicLong hits = new AtomicLong();
  private final AtomicLong misses = new AtomicLong();
  private final AtomicLong uploaded = new AtomicLong();
  private volatile @Nullable Server server;
  private String named = "";
  private int pending;

  /** It repeats its own name, so that one entry cannot pass for another. */
  private record Entry(String key, List<byte[]> results) {}

  /** Work for an uploading thread, which returns whether it stored a result. */
  public interface Upload {
    boolean run() throws IOException;
  }

  public SharedCache(Notices notices) {
    this.notices = notices;
  }

  /** Names the server, or none with an empty URL. */
  public synchronized void set(String url, boolean readOnly) {
    if (!named.equals(url + readOnly)) {
      server =
          url.isBlank() ? null : new Server(Address.of(url, System.getenv()), readOnly, notices);
      named = url + readOnly;
    }
  }

  public boolean isNamed() {
    return server != null;
  }

  public boolean takesUploads() {
    Server now = server;
    return now != null && now.takesUploads();
  }

  /** Returns whether there is a server to ask, and so a reason to hash a source. */
  public boolean isUp() {
    Server now = server;
    return now != null && now.isWorthAsking();
  }

  /** Says how long a job takes that has just been fetched or run. */
  public void earn(long millis) {
    Optional.ofNullable(server).ifPresent(now -> now.allowance.earn(millis));
  }

  /** Returns the name of the entry for something that is made of a source with this digest. */
  public static String key(String what, Path source, String digest) {
    return Digest.whole(
        String.join("\0", "backlot 1", what, Disk.name(source), digest).getBytes(UTF_8));
  }

  /** Returns an entry's results that can be read, the latest first. */
  public <T> List<T> results(String key, Class<T> type, Progress progress) {
    return written(key, progress, true).stream()
        .flatMap(bytes -> RecordCodec.decode(type, bytes).stream())
        .toList();
  }

  private List<byte[]> written(String key, Progress progress, boolean awaited) {
    Server now = server;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (now == null
        || !now.get(
            "ac/" + key,
            Channels.newChannel(bytes),
            new Length(USUAL_ENTRY_BYTES, MOST_ENTRY_BYTES),
            progress,
            awaited)) {
      return List.of();
    }
    return RecordCodec.decode(Entry.class, bytes.toByteArray())
        .filter(entry -> entry.key().equals(key) && entry.results().size() <= MOST_RESULTS)
        .map(Entry::results)
        .orElse(List.of());
  }

  /** Writes a blob as a new file, and returns whether those are its very bytes. */
  public boolean fetch(Blob blob, Path file, Progress progress) throws IOException {
    Server now = server;
    try (FileChannel into =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      if (now == null || !now.get(blob.path(), into, Length.of(blob.bytes()), progress, true)) {
        return false;
      }
    }
    return Blob.of(file).equals(blob);
  }

  /** Does an upload on another thread. The methods that store are for that. */
  public void later(Upload upload) {
    synchronized (this) {
      pending++;
    }
    uploads.execute(
        () -> {
          try {
            uploaded.addAndGet(upload.run() ? 1 : 0);
          } catch (IOException e) {
            // The next machine to compile it will share it.
          } finally {
            synchronized (this) {
              pending--;
              notifyAll();
            }
          }
        });
  }

  public boolean store(Blob blob, Path file) throws IOException {
    Server now = server;
    try (FileChannel channel = FileChannel.open(file)) {
      return now != null && now.put(blob.path(), blob.bytes(), () -> fromTheStart(channel));
    }
  }

  /** The client closes what it has read, and may ask for it again. */
  private static InputStream fromTheStart(FileChannel file) {
    try {
      return new FilterInputStream(Channels.newInputStream(file.position(0))) {
        @Override
        public void close() {}
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Puts a result at the head of an entry. Its blobs must be there already. */
  public <T> boolean store(String key, Class<T> type, T result) {
    byte[] latest = RecordCodec.encode(type, result);
    Stream<byte[]> others =
        written(key, Progress.NONE, false).stream().filter(other -> !Arrays.equals(other, latest));
    Entry entry =
        new Entry(key, Stream.concat(Stream.of(latest), others).limit(MOST_RESULTS).toList());
    return put("ac/" + key, RecordCodec.encode(Entry.class, entry));
  }

  private boolean put(String path, byte[] contents) {
    Server now = server;
    return now != null && now.put(path, contents.length, () -> new ByteArrayInputStream(contents));
  }

  /** Counts one thing that was looked for. */
  public void count(boolean hit) {
    (hit ? hits : misses).incrementAndGet();
  }

  public Cache.Traffic traffic() {
    return new Cache.Traffic(hits.get(), misses.get(), uploaded.get());
  }

  /** Waits for the uploads, which lasts for as long as the server keeps up. */
  public synchronized void awaitUploads() {
    try {
      while (pending > 0 && !uploads.isShutdown()) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public void close() {
    awaitUploads();
    uploads.shutdownNow();
  }
}
