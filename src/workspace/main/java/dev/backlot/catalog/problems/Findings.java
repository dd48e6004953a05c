package dev.backlot.catalog.problems;

import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.ContentDigest;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.resolve.MissingFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** What the facts of a set of assets say when put together: who uses what, and what is wrong. */
public final class Findings {
  public static final Findings EMPTY =
      new Findings(List.of(), List.of(), UnusedTextures.NONE, CatalogEntry::name);

  private final Map<Path, List<CatalogEntry>> users = new HashMap<>();
  private final Set<CatalogEntry> unused;
  private final Set<CatalogEntry> duplicates = new HashSet<>();
  private final List<Path> environments = new ArrayList<>();
  private final List<Problem> problems;

  private final Object identity = new Object();
  private int known;
  private int blank;
  private int described;

  public Findings(
      List<CatalogEntry> entries,
      List<Problem> unreadable,
      UnusedTextures unusedTextures,
      Function<CatalogEntry, String> names) {
    List<Problem> found = new ArrayList<>(unreadable);
    unused = unusedTextures.entries();
    found.addAll(unusedTextures.doubts());
    for (CatalogEntry entry : entries) {
      Facts facts = entry.facts().orElse(null);
      if (unused.contains(entry)) {
        found.add(new Problem(Problem.Kind.UNUSED, entry.path(), "Nothing here uses it."));
      }
      if (facts != null) {
        blank += entry.isBlank() ? 1 : 0;
        known += entry.isRead() ? 1 : 0;
        described += entry.appearance().isPresent() ? 1 : 0;
        addReferences(entry, facts, found);
        if (isPanorama(entry, facts)) {
          environments.add(entry.path());
        }
      }
    }
    known -= (int) DuplicateFinder.wanting(entries).stream().filter(CatalogEntry::isRead).count();
    addDuplicates(entries, found, names);
    found.sort(Comparator.comparing(Problem::kind));
    problems = List.copyOf(found);
  }

  /** Stands for these findings, and keeps none of their memory. */
  public Object identity() {
    return identity;
  }

  /** Returns the assets that refer to a file. */
  public List<CatalogEntry> usersOf(Path file) {
    return users.getOrDefault(file, List.of());
  }

  /** Returns errors first, then notes. */
  public List<Problem> problems() {
    return problems;
  }

  /** Returns the cube maps and HDR images, which can light a model. */
  public List<Path> environments() {
    return environments;
  }

  /** Returns how many of the assets have facts so far, and a digest if they may be duplicates. */
  public int known() {
    return known;
  }

  /** Returns how many have an appearance so far. */
  public int described() {
    return described;
  }

  /** Returns how many entries have proved to {@linkplain CatalogEntry#isBlank show nothing}. */
  public int blank() {
    return blank;
  }

  public boolean isUnused(CatalogEntry entry) {
    return unused.contains(entry);
  }

  public boolean isDuplicate(CatalogEntry entry) {
    return duplicates.contains(entry);
  }

  /** A lightmap is HDR too, but is seldom twice as wide as it is high, and says what it is. */
  private static boolean isPanorama(CatalogEntry entry, Facts facts) {
    return isLight(entry, facts)
        && facts instanceof Facts.OfTexture image
        && (image.texture().faces() > 1 || image.texture().width() == 2 * image.texture().height())
        && !entry.foldedName().contains("lightmap");
  }

  /** No model names such an image, and it is in use all the same. */
  static boolean isLight(CatalogEntry entry, Facts facts) {
    return facts instanceof Facts.OfTexture image
        && (image.texture().faces() > 1
            || entry.foldedName().endsWith(".hdr")
            || entry.foldedName().endsWith(".exr"));
  }

  private void addReferences(CatalogEntry entry, Facts facts, List<Problem> found) {
    if (facts instanceof Facts.Failed failed) {
      found.add(
          new Problem(
              entry.kind() == AssetKind.ARCHIVE ? Problem.Kind.UNREADABLE : Problem.Kind.FAILED,
              entry.path(),
              failed.reason()));
    }
    for (Reference missing : facts.missing()) {
      String message =
          missing.outside() != null
              ? MissingFiles.warning(missing)
              : "Refers to \""
                  + missing.written()
                  + "\", which was not found."
                  + MissingFiles.cause(missing);
      found.add(new Problem(Problem.Kind.MISSING, entry.path(), message));
    }
    for (Reference reference : facts.references()) {
      Path used = reference.found();
      if (used != null) {
        addUser(used, entry);
      }
      if (used != null && reference.guessed()) {
        String message =
            "Refers to \""
                + reference.written()
                + "\", which is really "
                + Disk.portable(Disk.parent(entry.path()), used)
                + ". An engine may not find it.";
        found.add(
            Disk.parent(used).equals(Disk.parent(entry.path()))
                ? new Problem(
                    Problem.Kind.GUESSED,
                    entry.path(),
                    message,
                    "Names another place for a file that lies beside it")
                : new Problem(Problem.Kind.GUESSED, entry.path(), message));
      }
    }
  }

  private void addUser(Path file, CatalogEntry entry) {
    List<CatalogEntry> all = users.computeIfAbsent(file, path -> new ArrayList<>(1));
    if (all.isEmpty() || all.get(all.size() - 1) != entry) {
      all.add(entry);
    }
  }

  private void addDuplicates(
      List<CatalogEntry> entries, List<Problem> found, Function<CatalogEntry, String> names) {
    Map<String, CatalogEntry> firsts = new HashMap<>();
    Set<Object> files = new HashSet<>();
    // A file goes before the links to it, which are no copies.
    for (CatalogEntry entry :
        entries.stream()
            .filter(each -> each.digest() != null)
            .sorted(Comparator.comparing(each -> Objects.requireNonNull(each.digest()).link()))
            .toList()) {
      ContentDigest digest = entry.digest();
      CatalogEntry first =
          digest == null || !files.add(digest.file())
              ? null
              : firsts.putIfAbsent(digest.value(), entry);
      if (first != null) {
        duplicates.add(first);
        duplicates.add(entry);
        found.add(
            new Problem(
                Problem.Kind.DUPLICATE,
                entry.path(),
                "Has the same bytes as " + names.apply(first) + "."));
      }
    }
  }
}
