package dev.backlot.catalog.problems;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.CacheSection;
import dev.backlot.compiler.Cache;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Hashes the files that may be duplicates: those that are as long as another. */
public final class DuplicateFinder {
  /** A file smaller than this is hashed as quickly as its digest could be looked up. */
  private static final long WORTH_KEEPING = 256 << 10;

  private final CacheSection kept;

  public DuplicateFinder(Cache cache) {
    kept = new CacheSection(cache, "digests-1");
  }

  public static List<CatalogEntry> wanting(List<CatalogEntry> entries) {
    Map<Long, Integer> lengths = new HashMap<>();
    entries.forEach(entry -> lengths.merge(entry.file().bytes(), 1, Integer::sum));
    return entries.stream()
        .filter(entry -> entry.digest() == null && entry.file().bytes() > 0)
        .filter(entry -> lengths.getOrDefault(entry.file().bytes(), 0) > 1)
        .toList();
  }

  public void digest(CatalogEntry entry) {
    int revision = entry.revision();
    AssetFile file = entry.file();
    boolean large = file.bytes() >= WORTH_KEEPING;
    Optional<byte[]> known = large ? kept.read(file.toString()) : Optional.empty();
    try {
      String digest = known.isPresent() ? new String(known.get(), UTF_8) : hash(file);
      if (large && known.isEmpty()) {
        kept.write(file.toString(), digest.getBytes(UTF_8));
      }
      entry.setDigest(digest, revision);
    } catch (IOException unreadable) {
      // Its facts say why. Under its own path, it is nobody's duplicate and is not tried again.
      entry.setDigest(file.path().toString(), revision);
    }
  }

  private static String hash(AssetFile file) throws IOException {
    try (InputStream in = Files.newInputStream(file.path())) {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), sha));
      return HexFormat.of().formatHex(sha.digest(), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java platform has SHA-256.", e);
    }
  }
}
