package dev.backlot.catalog.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.compiler.Cache;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Small things kept in one subfolder of the cache, each under a key of any length. They are
 * deflated, whose checksum turns a damaged one into a miss. Safe for any thread.
 *
 * @param name of the subfolder; another name retires everything that was kept under this one
 */
public record CacheSection(Cache cache, String name) {
  public Optional<byte[]> read(String key) {
    Optional<byte[]> packed = cache.read(place(key));
    if (packed.isEmpty()) {
      return packed;
    }
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed.get()))) {
      return Optional.of(in.readAllBytes());
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }

  public void write(String key, byte[] contents) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(contents);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    cache.write(place(key), packed.toByteArray());
  }

  private String place(String key) {
    String hash = UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString();
    return name + "/" + hash.substring(0, 2) + "/" + hash;
  }
}
