package dev.backlot.importer.usd.stage;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** A USD package: a ZIP whose first file is its root layer. */
public final class Usdz {
  private static final int DEEPEST = 16;

  final Asset asset;
  private final int depth;
  private final ZipFile zip;
  private final Map<String, ZipArchiveEntry> entries = new LinkedHashMap<>();
  private final Map<String, String> inAnyCase = new HashMap<>();

  Usdz(Asset asset, byte[] bytes) throws CompileException {
    this.asset = asset;
    Usdz outer = asset.inside();
    depth = outer == null ? 1 : outer.depth + 1;
    if (depth > DEEPEST) {
      throw Faults.tooLarge("Packages are nested more than " + DEEPEST + " deep.");
    }
    try {
      // It holds nothing but memory, and so is never closed.
      zip = ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes)).get();
    } catch (IOException | IllegalArgumentException e) {
      throw notWhole();
    }
    for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
      String path = plain(entry.getName());
      if (!entry.isDirectory() && !path.startsWith("__MACOSX/")) {
        entries.putIfAbsent(path, entry);
        inAnyCase.putIfAbsent(path.toLowerCase(Locale.ROOT), path);
      }
    }
  }

  private static CompileException notWhole() {
    return Faults.damaged("It is not a whole usdz package. It may still be being copied.");
  }

  static boolean isPackage(byte[] bytes) {
    return bytes.length > 1 && bytes[0] == 'P' && bytes[1] == 'K';
  }

  /** A package that was zipped by hand may have its textures first. */
  Asset rootLayer() throws CompileException {
    return entries.keySet().stream()
        .filter(LayerFiles::isLayer)
        .findFirst()
        .flatMap(this::find)
        .orElseThrow(() -> Faults.damaged("The package holds no USD layer."));
  }

  Optional<Asset> find(String path) {
    String plain = plain(path);
    return Optional.ofNullable(
            entries.containsKey(plain) ? plain : inAnyCase.get(plain.toLowerCase(Locale.ROOT)))
        .map(entry -> new Asset(asset.file(), this, entry));
  }

  /** Returns a path with one kind of slash, and with no dots but those that lead out. */
  static String plain(String path) {
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("[/\\\\]", -1)) {
      if (name.equals("..") && !names.isEmpty() && !names.getLast().equals("..")) {
        names.removeLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return String.join("/", names);
  }

  byte[] read(String path, Limits limits) throws CompileException {
    ZipArchiveEntry entry = Objects.requireNonNull(entries.get(path));
    int size = Faults.checkBuffer(limits, entry.getSize(), "Unpacked, " + Faults.quote(path));
    try (InputStream in = zip.getInputStream(entry)) {
      return in.readNBytes(size);
    } catch (IOException | IllegalArgumentException e) {
      throw notWhole();
    }
  }
}
