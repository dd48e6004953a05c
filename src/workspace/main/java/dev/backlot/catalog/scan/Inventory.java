package dev.backlot.catalog.scan;

import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Formats;
import dev.backlot.catalog.entry.Listing;
import dev.backlot.catalog.problems.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The entries found below a root, in order. One thread changes it; any may call {@link #find}. */
public final class Inventory {
  private final Path root;
  private final Map<Path, CatalogEntry> entries = new ConcurrentHashMap<>();
  private final Map<Path, Listing> listings = new HashMap<>();
  private final Map<Path, Problem> unreadable = new TreeMap<>();

  public Inventory(Path root) {
    this.root = root;
  }

  public Optional<CatalogEntry> find(Path file) {
    return Optional.ofNullable(entries.get(file));
  }

  public int size() {
    return entries.size();
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Adds a file, unless it is there already, and returns its entry. */
  public CatalogEntry add(AssetFile file) {
    return entries.computeIfAbsent(
        file.path(),
        path -> {
          Listing listing = listings.computeIfAbsent(folderOf(path), this::newListing);
          CatalogEntry entry = new CatalogEntry(file, listing);
          listing.add(entry);
          return entry;
        });
  }

  public void addUnreadable(Path path, String reason) {
    unreadable.put(path, new Problem(Problem.Kind.UNREADABLE, path, reason));
  }

  public void forgetUnreadable(Set<Path> starts) {
    unreadable.keySet().removeIf(path -> isAtOrBelow(path, starts));
  }

  /** Removes the entries that are at or below the given paths, and were not just seen there. */
  public void prune(Set<Path> starts, Set<Path> seen) {
    Set<Path> parents = starts.stream().map(this::folderOf).collect(Collectors.toSet());
    listings.forEach(
        (folder, listing) -> {
          boolean whole = isAtOrBelow(folder, starts);
          if (whole || parents.contains(folder)) {
            listing.removeIf(
                entry ->
                    (whole || starts.contains(entry.path()))
                        && !seen.contains(entry.path())
                        && entries.remove(entry.path(), entry));
          }
        });
  }

  public static boolean isAtOrBelow(Path path, Set<Path> starts) {
    for (Path at = path; at != null; at = at.getParent()) {
      if (starts.contains(at)) {
        return true;
      }
    }
    return false;
  }

  public Contents contents(boolean scanning, boolean away) {
    Formats.pair(listings.values());
    List<Listing> inOrder = listings.values().stream().sorted(Listing.BY_PATH).toList();
    List<CatalogEntry> all = new ArrayList<>(entries.size());
    inOrder.forEach(listing -> all.addAll(listing.entries()));

    return new Contents(
        List.copyOf(all),
        FolderTree.of(rootName(), inOrder),
        List.copyOf(unreadable.values()),
        scanning,
        away);
  }

  private String rootName() {
    return String.valueOf(Objects.requireNonNullElse(root.getFileName(), root));
  }

  private Listing newListing(Path folder) {
    return new Listing(rootName(), Disk.relative(root, folder));
  }

  private Path folderOf(Path file) {
    Path parent = file.getParent();
    return parent == null ? root : parent;
  }
}
