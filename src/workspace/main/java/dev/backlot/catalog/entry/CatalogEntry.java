package dev.backlot.catalog.entry;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.catalog.appearance.Appearance;
import dev.backlot.catalog.appearance.Appearances;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.MapSize;
import dev.backlot.catalog.facts.MapSizes;
import dev.backlot.catalog.words.AssetWords;
import dev.backlot.catalog.words.AssetWords.Source;
import dev.backlot.catalog.words.Vocabulary;
import dev.backlot.marks.FileMarks;
import dev.backlot.marks.Marks;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One asset of an open folder. It keeps its identity while its file is saved over. */
public final class CatalogEntry {
  /** By name, as a person would: "rock2" comes before "Rock10". */
  public static final Comparator<CatalogEntry> BY_NAME =
      (a, b) -> {
        int order = a.sortKey.compareTo(b.sortKey);
        return order != 0 ? order : a.path().compareTo(b.path());
      };

  private final String name;
  private final String foldedName;
  private final String sortKey;
  private final Listing listing;
  private volatile AssetFile file;
  private volatile @Nullable Facts facts;
  private volatile boolean blank;
  private volatile @Nullable List<MapSize> maps;
  private volatile @Nullable ContentDigest digest;
  private volatile @Nullable Appearance appearance;
  private @Nullable KnownWords words;
  private volatile List<CatalogEntry> formats = List.of();
  private Marks.@Nullable Memo memo;
  private final int pathHash;
  private volatile int revision;
  private int recalledRevision = -1;

  /**
   * Its words, and what they were taken from, as one object: a search waits for each that it
   * reaches.
   */
  private static final class KnownWords extends AssetWords {
    final @Nullable Facts facts;
    final FileMarks marks;

    KnownWords(CatalogEntry entry, Vocabulary vocabulary, @Nullable Facts facts, FileMarks marks) {
      super(vocabulary, entry.texts(facts instanceof Facts.OfModel model ? model : null, marks));
      this.facts = facts;
      this.marks = marks;
    }
  }

  public CatalogEntry(AssetFile file, Listing listing) {
    this.file = file;
    this.listing = listing;
    this.pathHash = file.path().hashCode();
    this.name = String.valueOf(file.path().getFileName());
    this.foldedName = CaseFold.of(name);
    this.sortKey = Names.sortKey(foldedName);
  }

  public AssetFile file() {
    return file;
  }

  public Path path() {
    return file.path();
  }

  public AssetKind kind() {
    return file.kind();
  }

  public String name() {
    return name;
  }

  /** Returns the folder below the open one, with forward slashes; empty for the open one. */
  public String folder() {
    return listing.relative();
  }

  /** Returns the path below the open folder, with forward slashes. */
  public String relativePath() {
    return folder().isEmpty() ? name : folder() + "/" + name;
  }

  /** Returns the folder with the name of its root in front. */
  public String folderInLibrary() {
    return listing.inLibrary();
  }

  /** Returns its file's ending, in lower case. */
  public String format() {
    return foldedName.substring(foldedName.lastIndexOf('.') + 1);
  }

  /**
   * Returns this model in each format that there is, itself included, the usual favourite first.
   */
  public List<CatalogEntry> formats() {
    List<CatalogEntry> all = formats;
    return all.isEmpty() ? List.of(this) : all;
  }

  public boolean hasOtherFormats() {
    return !formats.isEmpty();
  }

  void setFormats(List<CatalogEntry> all) {
    formats = all;
  }

  /**
   * Returns its marks. Looking 100,000 paths up would be most of a search, so the answer is kept.
   */
  public FileMarks marks(Marks all) {
    Marks.Memo known = memo;
    if (!all.isCurrent(known)) {
      known = all.memo(path());
      memo = known;
    }
    return Objects.requireNonNull(known).marks();
  }

  /** Returns the words by which it is found. They are kept until its facts or its marks change. */
  @SuppressWarnings("ReferenceEquality") // To compare facts would take longer than the search.
  public AssetWords words(Vocabulary vocabulary, Marks all) {
    KnownWords known = words;
    Facts now = facts;
    FileMarks own = marks(all);
    if (known == null
        || known.facts != now
        || !(known.marks == own || known.marks.equals(own))
        || !known.isOf(vocabulary)) {
      known = new KnownWords(this, vocabulary, now, own);
      words = known;
    }
    return known;
  }

  private Map<Source, List<String>> texts(Facts.@Nullable OfModel model, FileMarks own) {
    return Map.ofEntries(
        Map.entry(Source.NAME, List.of(Disk.stem(name))),
        Map.entry(Source.EXTENSION, List.of(format())),
        Map.entry(Source.FOLDER, List.of(folderInLibrary())),
        Map.entry(Source.TAG, own.tags()),
        Map.entry(Source.NOTE, List.of(own.note())),
        Map.entry(Source.MATERIAL, model == null ? List.of() : model.contents().materials()),
        Map.entry(Source.CLIP, model == null ? List.of() : model.clips()));
  }

  /** Returns what it looks like, once that is known. */
  public Optional<Appearance> appearance() {
    return Optional.ofNullable(appearance);
  }

  /** Finds what it looks like, if its facts are known and that is not. Reads the disk. */
  public void describe(Appearances appearances) {
    int asOf = revision;
    Facts known = facts;
    if (appearance == null && known != null) {
      Appearance found = new Appearance.Unknown();
      try {
        found = known instanceof Facts.Failed ? found : appearances.of(path());
      } finally {
        // A fault is not tried again and again.
        learnAppearance(found, asOf);
      }
    }
  }

  public synchronized void learnAppearance(Appearance found, int asOf) {
    if (asOf == revision) {
      appearance = found;
    }
  }

  /** Returns its path's hash code, without the cost of reaching the path. */
  public int pathHash() {
    return pathHash;
  }

  /** Returns what is in the file, once that is known. */
  public Optional<Facts> facts() {
    return Optional.ofNullable(facts);
  }

  /** Returns the textures that loading it takes, itself if it is one, once they are known. */
  public Optional<List<MapSize>> maps() {
    Facts known = facts;
    return known instanceof Facts.OfTexture texture
        ? Optional.of(List.of(MapSize.of(path().toString(), texture)))
        : known instanceof Facts.OfModel ? Optional.ofNullable(maps) : Optional.empty();
  }

  public Description description() {
    return new Description(file.bytes(), facts, maps().orElse(null));
  }

  /**
   * Tells whether it is an engine's file that has nothing for Backlot to show or to say, such as a
   * menu or a theme.
   */
  public boolean isBlank() {
    return blank;
  }

  /** Every search asks whether it is blank, so that is worked out here. */
  private void setFacts(@Nullable Facts now) {
    blank =
        now instanceof Facts.OfModel model
            && model.model().vertices() == 0
            && model.clips().isEmpty()
            && model.warnings().isEmpty()
            && EngineProject.isOwnFile(path());
    facts = now;
  }

  /** Returns an entry at the same place for another version of it. */
  public CatalogEntry as(Description version) {
    CatalogEntry other =
        new CatalogEntry(
            new AssetFile(path(), kind(), version.fileBytes(), file.modified()), listing);
    other.setFacts(version.facts());
    other.maps = version.maps();
    other.appearance = appearance;
    return other;
  }

  /** Tells whether all is known of it that will be. */
  public boolean isRead() {
    Facts known = facts;
    return known != null && (maps != null || !(known instanceof Facts.OfModel));
  }

  /** Finds the sizes of its textures, if it is a model that lacks them. Reads the disk. */
  public void weigh(MapSizes sizes) {
    int asOf = revision;
    if (maps == null && facts instanceof Facts.OfModel model) {
      List<MapSize> found = sizes.of(path(), model);
      if (!Thread.currentThread().isInterrupted()) {
        learnMaps(found, asOf);
      }
    }
  }

  public synchronized void learnMaps(List<MapSize> sizes, int asOf) {
    if (asOf == revision) {
      maps = sizes;
    }
  }

  /** Returns a number that rises whenever the file, or one that it uses, changes. */
  public int revision() {
    return revision;
  }

  /** Returns whether this asset is in the given folder, as {@link #folder} names it, or below. */
  public boolean isWithin(String folder) {
    if (folder.isEmpty()) {
      return true;
    }
    String own = folder();
    return (own.startsWith(folder)
        && (own.length() == folder.length() || own.charAt(folder.length()) == '/'));
  }

  public String foldedName() {
    return foldedName;
  }

  public String foldedFolder() {
    return listing.folded();
  }

  public @Nullable ContentDigest digest() {
    return digest;
  }

  public synchronized void setDigest(ContentDigest digest, int asOf) {
    if (asOf == revision) {
      this.digest = digest;
    }
  }

  /** Returns true once for each revision, so that the cache is asked about it only once. */
  public synchronized boolean firstRecallOf(int asOf) {
    boolean first = recalledRevision != asOf;
    recalledRevision = asOf;
    return first;
  }

  /** Records facts, unless the file has changed since they were read. */
  public synchronized void learn(Facts facts, int asOf) {
    if (asOf == revision && !facts.equals(this.facts)) {
      maps =
          facts instanceof Facts.OfModel model
                  && !model.contents().embeds()
                  && model.textures().isEmpty()
              ? List.of()
              : null;
      appearance = null;
      setFacts(facts);
    }
  }

  /** Forgets what was read from the file, which now looks as given. */
  public synchronized void changed(AssetFile now) {
    file = now;
    setFacts(null);
    maps = null;
    digest = null;
    appearance = null;
    revision = revision + 1;
  }

  @Override
  public String toString() {
    return relativePath();
  }
}
