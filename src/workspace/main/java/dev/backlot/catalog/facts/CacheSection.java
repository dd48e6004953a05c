package dev.backlot.catalog.facts;

import dev.backlot.base.Digest;
import dev.backlot.base.RecordCodec;
import dev.backlot.compiler.host.Cache;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Records of one type, kept deflated in one subfolder of the cache, each under a key of any length.
 * A damaged one is a miss. Safe for any thread.
 *
 * @param name of the subfolder; another name retires everything that was kept under this one
 */
public record CacheSection<T>(Cache cache, String name, Class<T> type) {
  public Optional<T> read(String key) {
    return cache
        .read(place(key))
        .flatMap(packed -> inflate(packed, Integer.MAX_VALUE))
        .flatMap(bytes -> RecordCodec.decode(type, bytes));
  }

  public void write(String key, T value) {
    cache.write(place(key), deflate(RecordCodec.encode(type, value)));
  }

  /** Gives nothing if the bytes are damaged, and no more than so many. */
  static Optional<byte[]> inflate(byte[] packed, int most) {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return Optional.of(in.readNBytes(most));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static byte[] deflate(byte[] bytes) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private String place(String key) {
    String hash = Digest.of(List.of(key));
    return name + "/" + hash.substring(0, 2) + "/" + hash;
  }
}
