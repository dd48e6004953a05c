package dev.backlot.catalog.facts;

import dev.backlot.base.Digest;
import dev.backlot.base.RecordCodec;
import dev.backlot.compiler.Cache;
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
    Optional<byte[]> packed = cache.read(place(key));
    if (packed.isEmpty()) {
      return Optional.empty();
    }
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed.get()))) {
      return RecordCodec.decode(type, in.readAllBytes());
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }

  public void write(String key, T value) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(RecordCodec.encode(type, value));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    cache.write(place(key), packed.toByteArray());
  }

  private String place(String key) {
    String hash = Digest.of(List.of(key));
    return name + "/" + hash.substring(0, 2) + "/" + hash;
  }
}
