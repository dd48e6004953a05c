package dev.backlot.base;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Hashes files, and a large one only once for as long as it is not touched. */
public final class FileDigests {
  /** Hashes every time, and so writes nothing anywhere. */
  public static final FileDigests UNKEPT =
      new FileDigests(name -> Optional.empty(), (name, bytes) -> {});

  /** A file smaller than this is hashed as quickly as its digest could be looked up. */
  private static final long WORTH_KEEPING = 256 << 10;

  private final Function<String, Optional<byte[]>> read;
  private final BiConsumer<String, byte[]> write;

  /** Takes the way to read the cache, and to write it. */
  public FileDigests(Function<String, Optional<byte[]>> read, BiConsumer<String, byte[]> write) {
    this.read = read;
    this.write = write;
  }

  /** Returns the digest of a file that has this stamp; empty if it cannot be read, or changes. */
  public Optional<String> of(Path file, FileStamp stamp) {
    if (stamp.bytes() < WORTH_KEEPING) {
      return hash(file, stamp);
    }
    String key = Digest.of(List.of(file.toString(), stamp.text()));
    String name = "digests/" + key.substring(0, 2) + "/" + key;
    Optional<String> kept =
        read.apply(name).flatMap(bytes -> RecordCodec.decode(String.class, bytes));
    if (kept.isPresent()) {
      return kept;
    }
    Optional<String> digest = hash(file, stamp);
    digest.ifPresent(known -> write.accept(name, RecordCodec.encode(String.class, known)));
    return digest;
  }

  private static Optional<String> hash(Path file, FileStamp stamp) {
    try {
      return stamp.bytes() < 0
          ? Optional.empty()
          : Optional.of(Digest.of(file)).filter(digest -> stamp.isUntouched(FileStamp.of(file)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
