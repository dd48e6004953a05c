package dev.backlot.compiler.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.base.FolderScan;
import dev.backlot.base.Location;
import dev.backlot.base.OperatingSystem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * Finds the files that an engine's project names by something other than a path. Safe for any
 * thread.
 *
 * <ul>
 *   <li>{@code guid:ID} and {@code uid://ID} lead to the file that declares the id. After a GUID
 *       and a comma may come words for the user.
 *   <li>{@code named:NAME} leads to a file of that name anywhere in a Unity project.
 *   <li>{@code region:NAME} leads to an atlas in the same folder that has such a region.
 * </ul>
 */
public final class ProjectLookup {
  private static final Pattern REFERENCE =
      Pattern.compile("guid:\\p{XDigit}{32}(, [^\\n]*)?|uid://\\w+|(named|region):[^/\\\\]+");
  private static final int PROJECTS_KEPT = 16;

  /** A project with no more files than this is looked at again at every miss. */
  private static final int FEW_FILES = 200;

  private final Reach reach;
  private final Map<Path, Index> projects = new LinkedHashMap<>(16, 0.75f, true);
  private final AtomicInteger changes = new AtomicInteger();

  ProjectLookup(Reach reach) {
    this.reach = reach;
  }

  static boolean takes(String reference) {
    return REFERENCE.matcher(reference).matches();
  }

  /** Says that some file has changed, so that the next miss is not taken on trust. */
  public void changed() {
    changes.incrementAndGet();
  }

  /** Returns the folder in which a reference from this one is looked for. */
  private Path rootFor(String reference, Path folder) {
    return (reference.startsWith("uid:")
            ? EngineProject.godotRoot(folder)
            : EngineProject.unityRoot(folder))
        .or(() -> reach.givenAround(folder))
        .orElse(folder);
  }

  Optional<Path> find(String reference, Path folder) {
    if (reference.startsWith("region:")) {
      return Location.list(folder).stream()
          .filter(
              file ->
                  Disk.extension(file).equals("atlas")
                      && hasLine(file, reference.substring("region:".length())))
          .findFirst();
    }
    Path root = rootFor(reference, folder);
    String key =
        reference.startsWith("uid:")
            ? reference
            : CaseFold.of(reference.replaceFirst("^(guid:\\w+).*", "$1"));
    Path installed = root.resolve("Library/PackageCache");
    return OperatingSystem.home().startsWith(root)
        ? Optional.empty()
        : index(root)
            .find(key, folder)
            .or(
                () ->
                    key.startsWith("guid:") && Files.isDirectory(installed)
                        ? index(installed).find(key, folder)
                        : Optional.empty());
  }

  private static boolean hasLine(Path atlas, String line) {
    try (InputStream in = Location.open(atlas)) {
      return new String(in.readNBytes(16 << 20), UTF_8)
          .lines()
          .map(String::strip)
          .anyMatch(line::equals);
    } catch (IOException e) {
      return false;
    }
  }

  private synchronized Index index(Path root) {
    Index index = projects.computeIfAbsent(root, Index::new);
    if (projects.size() > PROJECTS_KEPT) {
      projects.remove(projects.keySet().iterator().next());
    }
    return index;
  }

  private record Declared(long size, FileTime modified, String id) {}

  private final class Index implements FolderScan.Visitor {
    private final Path root;
    private Map<Path, Declared> before = Map.of();
    private Map<Path, Declared> files = new HashMap<>();
    private final Map<String, List<Path>> byKey = new HashMap<>();
    private int changesSeen = -1;
    private long trustedUntil;

    Index(Path root) {
      this.root = root;
    }

    /** Of several files with one id, as in two copies of a pack, the nearest counts. */
    synchronized Optional<Path> find(String key, Path from) {
      Optional<Path> found = nearest(key, from);
      if (found.isEmpty()
          && (changesSeen != changes.get()
              || files.size() <= FEW_FILES
              || System.nanoTime() - trustedUntil > 0)) {
        scan();
        found = nearest(key, from);
      }
      return found;
    }

    private Optional<Path> nearest(String key, Path from) {
      return byKey.getOrDefault(key, List.of()).stream()
          .filter(
              file ->
                  key.startsWith("named:")
                      ? Location.isFile(file)
                      : EngineProject.declaredId(file).equals(Optional.of(key)))
          .min(
              Comparator.comparingLong(
                      (Path file) -> -EngineProject.upFrom(from).filter(file::startsWith).count())
                  .thenComparing(Comparator.naturalOrder()));
    }

    /** Scans take at most a tenth of the time, however many references are broken. */
    private void scan() {
      long start = System.nanoTime();
      int seen = changes.get();
      before = files;
      files = new HashMap<>();
      byKey.clear();
      FolderScan.scan(root, EngineProject::declaresAnId, this);
      before = Map.of();
      changesSeen = Thread.currentThread().isInterrupted() ? -1 : seen;
      trustedUntil = System.nanoTime() + 10 * (System.nanoTime() - start);
    }

    @Override
    public void file(Path file, BasicFileAttributes attributes) {
      Declared known = before.get(file);
      if (known == null
          || known.size != attributes.size()
          || !known.modified.equals(attributes.lastModifiedTime())
          || before.size() <= FEW_FILES) {
        known =
            new Declared(
                attributes.size(),
                attributes.lastModifiedTime(),
                EngineProject.declaredId(file).orElse(""));
      }
      files.put(file, known);
      byKey.computeIfAbsent(known.id, key -> new ArrayList<>(1)).add(file);
      Path asset = EngineProject.described(file);
      byKey
          .computeIfAbsent("named:" + CaseFold.of(Disk.name(asset)), key -> new ArrayList<>(1))
          .add(asset);
    }

    @Override
    public void unreadable(Path path, String reason) {
      // What it declares is reported as missing.
    }
  }
}
