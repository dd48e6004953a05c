package dev.backlot.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds files whatever their letter case and Unicode normalization. A folder is listed once for as
 * long as it stays unchanged, so a miss costs the same in a folder of any size.
 */
public final class FolderIndex {
  private static final int FOLDERS_KEPT = 256;
  private static final int DEEPEST_PATH = 128;

  private final Map<Path, Listing> listings = new LinkedHashMap<>(16, 0.75f, true);

  /** Returns the ordinary file at this absolute path, or else at the path most like it. */
  public Optional<Path> file(Path given) {
    Path wanted = Location.plain(given);
    if (Location.isFile(wanted)) {
      return ordinary(wanted);
    }
    return matches(wanted).stream()
        .filter(Location::isFile)
        .findFirst()
        .flatMap(FolderIndex::ordinary);
  }

  /** Returns the folders at this absolute path and at those like it. */
  public List<Path> folders(Path wanted) {
    if (wanted.getParent() == null || Location.isFolder(wanted)) {
      return List.of(wanted);
    }
    return matches(wanted).stream().filter(Location::isFolder).toList();
  }

  /** The kernel's files pass for regular ones, but reading them may never end. */
  private static Optional<Path> ordinary(Path file) {
    if (Location.isPacked(file)) {
      return Optional.of(file);
    }
    try {
      Path real = file.toRealPath();
      if (real.startsWith("/proc") || real.startsWith("/sys")) {
        return Optional.empty();
      }
      // Where the disk ignores case, this gives the name as it is stored.
      return Optional.of(file.toRealPath(LinkOption.NOFOLLOW_LINKS));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private List<Path> matches(Path wanted) {
    Path name = wanted.getFileName();
    if (name == null || wanted.getNameCount() > DEEPEST_PATH) {
      return List.of();
    }
    List<Path> matches = new ArrayList<>();
    for (Path folder : folders(Disk.parent(wanted))) {
      for (Path entry : listing(folder).getOrDefault(CaseFold.of(name), List.of())) {
        boolean sameCase =
            CaseFold.composed(entry.toString()).equals(CaseFold.composed(name.toString()));
        matches.add(sameCase ? 0 : matches.size(), folder.resolve(entry));
      }
    }
    return matches;
  }

  private Map<String, List<Path>> listing(Path folder) {
    Path holder = Location.archiveOf(folder).orElse(folder);
    FileStamp zip = FileStamp.of(holder);
    FileTime changed;
    try {
      changed = Files.getLastModifiedTime(holder);
    } catch (IOException e) {
      return Map.of();
    }
    synchronized (listings) {
      Listing known = listings.get(folder);
      if (known != null && known.changed().equals(changed) && known.zip().equals(zip)) {
        return known.names();
      }
    }
    // A second change within one tick of the disk's clock would leave the folder's time as it is.
    long tickMillis = Disk.nanos(changed) % 1_000_000_000 == 0 ? 2_000 : 20;
    boolean settled = Math.abs(System.currentTimeMillis() - changed.toMillis()) > tickMillis;
    Map<String, List<Path>> names = new HashMap<>();
    for (Path entry : Location.list(folder)) {
      Path name = entry.getName(entry.getNameCount() - 1);
      names.computeIfAbsent(CaseFold.of(name), folded -> new ArrayList<>(1)).add(name);
    }
    if (settled) {
      synchronized (listings) {
        listings.put(folder, new Listing(changed, zip, names));
        if (listings.size() > FOLDERS_KEPT) {
          listings.remove(listings.keySet().iterator().next());
        }
      }
    }
    return names;
  }

  private record Listing(FileTime changed, FileStamp zip, Map<String, List<Path>> names) {}
}
