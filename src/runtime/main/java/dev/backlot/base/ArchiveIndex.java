package dev.backlot.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The names in one zip or Unity package, as it is now. No file stays open, so it can always be
 * replaced.
 */
final class ArchiveIndex {
  private static final int DEEPEST = 128;
  private static final int ENTRIES_KEPT = 200_000;

  /**
   * The latest zips' directories. Each is checked against its file, so keeping them changes no
   * answer.
   */
  private static final Map<Path, ArchiveIndex> KEPT = new LinkedHashMap<>(16, 0.75f, true);

  private final Path zip;
  private final FileStamp stamp;
  private final @Nullable UnityPackage unityPackage;

  /** Why a package cannot be read, which takes a whole pass to learn. */
  private @Nullable String fault;

  private final Map<String, Map<String, PackedFile>> folders = new HashMap<>();
  private final List<String> strayNames = new ArrayList<>();
  private final AtomicInteger entries = new AtomicInteger();

  /** Whether some name is in a code page, and so perhaps misread. */
  boolean hasOldNames;

  private ArchiveIndex(Path zip, FileStamp stamp) {
    this.zip = zip;
    this.stamp = stamp;
    unityPackage = Disk.extension(zip).equals("unitypackage") ? new UnityPackage(zip, stamp) : null;
  }

  static ArchiveIndex of(Path zip) throws IOException {
    FileStamp now = FileStamp.of(zip);
    ArchiveIndex directory;
    synchronized (KEPT) {
      directory = KEPT.get(zip);
      if (directory == null || !directory.stamp.isUntouched(now)) {
        while (KEPT.values().stream().mapToInt(kept -> 100 + kept.entries.get()).sum()
            > ENTRIES_KEPT) {
          KEPT.remove(KEPT.keySet().iterator().next());
        }
        directory = new ArchiveIndex(zip, now);
        KEPT.put(zip, directory);
      }
    }
    directory.readOnce();
    return directory;
  }

  private synchronized void readOnce() throws IOException {
    if (!folders.isEmpty()) {
      return;
    } else if (unityPackage != null && Files.isReadable(zip)) {
      readPackage(unityPackage);
      return;
    }
    try (ZipFile file = ZipFile.builder().setPath(zip).setIgnoreLocalFileHeader(true).get()) {
      folders.put("", new HashMap<>());
      file.getEntries()
          .asIterator()
          .forEachRemaining(entry -> add(nameOf(entry), PackedFile.of(entry)));
    } catch (IOException | IllegalArgumentException e) {
      folders.clear();
      throw new ZipException(
          Files.isReadable(zip)
              ? Disk.name(zip) + " is cut short or damaged. It may still be being downloaded."
              : "You do not have permission to read " + Disk.name(zip) + ".");
    }
  }

  private void readPackage(UnityPackage source) throws IOException {
    if (fault != null) {
      throw new ZipException(fault);
    }
    try {
      List<UnityPackage.Entry> all = source.entries();
      folders.put("", new HashMap<>());
      all.forEach(entry -> add(entry.name(), PackedFile.of(entry)));
    } catch (ZipException e) {
      fault = e.getMessage();
      throw e;
    }
  }

  private void add(String written, PackedFile entry) {
    String whole = written.replace('\\', '/');
    List<String> names =
        Stream.of(whole.split("/", -1))
            .filter(name -> !name.isEmpty() && !name.equals("."))
            .toList();
    if (names.size() > DEEPEST || !names.stream().allMatch(ArchiveIndex::staysBelow)) {
      strayNames.add(whole);
      return;
    }
    entries.incrementAndGet();
    String folder = "";
    for (int i = 0; i < names.size(); i++) {
      Map<String, PackedFile> children = Objects.requireNonNull(folders.get(folder));
      String name = names.get(i);
      folder = folder.isEmpty() ? name : folder + "/" + name;
      if (i < names.size() - 1 || whole.endsWith("/")) {
        children.put(name, PackedFile.FOLDER);
        folders.computeIfAbsent(folder, key -> new HashMap<>());
      } else if (!folders.containsKey(folder)) {
        children.put(name, entry);
      }
    }
  }

  /**
   * The format's word is code page 437 unless an entry is flagged as UTF-8 or has a second name.
   * But macOS writes UTF-8 with no flag, and real names in the old code page are not valid as that.
   */
  private String nameOf(ZipArchiveEntry entry) {
    CRC32 sum = new CRC32();
    sum.update(entry.getRawName());
    byte[] raw =
        entry.getExtraField(UnicodePathExtraField.UPATH_ID) instanceof UnicodePathExtraField second
                && second.getNameCRC32() == sum.getValue()
            ? second.getUnicodeName()
            : entry.getRawName();
    String name = new String(raw, UTF_8);
    hasOldNames |= name.indexOf('\uFFFD') >= 0;
    return name.indexOf('\uFFFD') < 0 ? name : new String(raw, Charset.forName("IBM437"));
  }

  private static boolean staysBelow(String name) {
    try {
      return !name.equals("..") && Path.of(name).getRoot() == null;
    } catch (InvalidPathException e) {
      return false;
    }
  }

  PackedFile entry(Path path) throws NoSuchFileException {
    PackedFile entry =
        folders.getOrDefault(Disk.relative(zip, Disk.parent(path)), Map.of()).get(Disk.name(path));
    if (entry == null) {
      throw new NoSuchFileException(path.toString());
    }
    return entry;
  }

  SortedMap<Path, BasicFileAttributes> list(Path folder) {
    SortedMap<Path, BasicFileAttributes> children = new TreeMap<>();
    folders
        .getOrDefault(Disk.relative(zip, folder), Map.of())
        .forEach((name, entry) -> children.put(folder.resolve(name), entry));
    return children;
  }

  List<String> strayNames() {
    return strayNames;
  }

  InputStream open(Path path) throws IOException {
    return unityPackage == null
        ? entry(path).open(zip)
        : entry(path).open(unityPackage, Disk.name(zip));
  }
}
