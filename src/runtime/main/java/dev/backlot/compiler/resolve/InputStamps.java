package dev.backlot.compiler.resolve;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import dev.backlot.base.FileStamp;
import dev.backlot.base.FolderIndex;
import dev.backlot.base.LockedFiles;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import dev.backlot.compiler.internal.plugin.Plugins;
import dev.backlot.format.ModelFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Looks at the things that outputs depend on, and tells later whether they are still the same. */
public final class InputStamps {
  /** Begins the stamp of a place that the source names absolutely, and so does not move with it. */
  private static final String FIXED = "fixed ";

  private static final String PROGRAM = "program:";

  private static final String OUTSIDE = "outside";

  public final Reach reach = new Reach(this::searchFolders);
  public final ProjectLookup projects = new ProjectLookup(reach);
  public final Programs programs = new Programs();
  private final FolderIndex index = new FolderIndex();
  private final Plugins plugins;
  private final String limits;
  private volatile List<Path> searchFolders = List.of();
  private volatile Map<Path, Map<String, Path>> located = Map.of();

  public InputStamps(Plugins plugins, Limits limits) {
    this.plugins = plugins;
    // Those that decide whether a source is taken at all.
    this.limits =
        List.of(
                limits.sourceBytes(),
                limits.textureSide(),
                limits.bufferBytes(),
                limits.triangles(),
                limits.nodeDepth())
            .toString();
  }

  public List<Path> searchFolders() {
    return searchFolders;
  }

  public void setSearchFolders(List<Path> folders) {
    searchFolders = folders.stream().map(folder -> folder.toAbsolutePath().normalize()).toList();
  }

  /** Returns whether that is a change. */
  public boolean setLocated(Map<Path, Map<String, Path>> files) {
    Map<Path, Map<String, Path>> before = located;
    located = Map.copyOf(files);
    return !before.equals(files);
  }

  public Optional<Path> lookUp(Path place) {
    return index.file(place);
  }

  public Optional<Path> lookUpFolder(Path place) {
    return index.folders(place).stream().findFirst();
  }

  /** Takes whether a file beyond the source's reach counts as absent. */
  public Resolver resolver(Path source, boolean confined, Consumer<Input> consulted) {
    return new Resolver(
        source,
        index,
        projects,
        searchFolders,
        located.getOrDefault(source, Map.of()),
        file -> reached(source, file),
        confined,
        consulted);
  }

  /** Judges a file that a source names. One that the user has located for it is within reach. */
  public Input reached(Path source, Path file) {
    boolean within =
        located.getOrDefault(source, Map.of()).containsValue(file) || reach.holds(source, file);
    return new Input(Input.Kind.REACH, file, within ? "" : OUTSIDE);
  }

  public boolean isModel(Path source) {
    return Disk.extension(source).equals(ModelFile.EXTENSION)
        || plugins.forSource(source).filter(PluginSpec::writesModels).isPresent();
  }

  public static boolean isOutside(Input input) {
    return input.kind() == Input.Kind.REACH && input.stamp().equals(OUTSIDE);
  }

  /**
   * Tells whether what was made from these inputs may leave the machine. The first is the source.
   */
  public boolean mayShare(List<Input> inputs, boolean isModel) {
    Path source = inputs.get(0).path();
    if (isModel) {
      reach.admit(source);
    }
    return inputs.stream().noneMatch(InputStamps::isOutside)
        && (isModel || reach.mayHandOn(source));
  }

  /** Call before reading the file, so that a change during the read shows as a change. */
  public static Input contents(Path file) {
    return new Input(Input.Kind.CONTENTS, file, FileStamp.of(file).text());
  }

  /** Returns the inputs with a digest for each file that was read, where one can be had. */
  public static List<Input> withDigests(
      List<Input> inputs, BiFunction<Path, FileStamp, Optional<String>> digests) {
    List<Input> all = new ArrayList<>();
    for (Input input : inputs) {
      if (input.kind() == Input.Kind.CONTENTS) {
        FileStamp stamp = FileStamp.parse(input.stamp());
        String digest =
            stamp.digest().isEmpty()
                ? digests.apply(input.path(), stamp).orElse("")
                : stamp.digest();
        all.add(new Input(input.kind(), input.path(), stamp.withDigest(digest).text()));
      } else {
        all.add(input);
      }
    }
    return all;
  }

  /** Tells whether a place was named absolutely, and so does not move with the source. */
  public static boolean isFixed(Input input) {
    return input.kind() == Input.Kind.LOOKUP && input.stamp().startsWith(FIXED);
  }

  /** Returns the inputs with the times that they have now, if all are unchanged. */
  public Optional<List<Input>> confirmed(List<Input> remembered, FileDigests digests) {
    List<Input> here = new ArrayList<>();
    for (Input input : remembered) {
      Path path = input.path();
      Input now =
          switch (input.kind()) {
            case CONTENTS -> contents(input, digests);
            case LOOKUP -> lookedUp(path, isFixed(input), lookUp(path));
            case REACH -> reached(remembered.get(0).path(), path);
            case SEARCH_FOLDERS ->
                searched(path, searchFolders, located.getOrDefault(path, Map.of()));
            case PLUGIN -> pluginOrProgram(path, input.stamp());
            case ID -> projects.find(input.stamp(), Disk.parent(path)).isEmpty() ? input : null;
          };
      if (now == null || (input.kind() != Input.Kind.CONTENTS && !now.equals(input))) {
        return Optional.empty();
      }
      here.add(now);
    }
    return Optional.<List<Input>>of(here).filter(all -> !all.isEmpty());
  }

  public static Input lookedUp(Path place, boolean fixed, Optional<Path> found) {
    String name = found.map(file -> Disk.portable(Disk.parent(place.normalize()), file)).orElse("");
    return new Input(Input.Kind.LOOKUP, place, (fixed ? FIXED : "at ") + name);
  }

  static Input searched(Path source, List<Path> folders, Map<String, Path> chosen) {
    List<String> names = new ArrayList<>();
    folders.forEach(folder -> names.add(Disk.portable(Disk.parent(source), folder)));
    new TreeMap<>(chosen)
        .forEach(
            (written, file) ->
                names.add(written + "\0" + Disk.portable(Disk.parent(source), file)));
    return new Input(Input.Kind.SEARCH_FOLDERS, source, Digest.of(names));
  }

  /** The stamp also changes when a newly installed plug-in takes the source over. */
  public Input plugin(Path source, String name) {
    String own = plugins.named(name).map(PluginSpec::identity).orElse("");
    String usual = plugins.forSource(source).map(PluginSpec::name).orElse("");
    return new Input(Input.Kind.PLUGIN, source, String.join(" ", name, usual, own, limits));
  }

  /** A program goes by its size, which tells its versions apart and is the same on any machine. */
  public Input program(Path source, String name) {
    long size = programs.find(name).map(file -> FileStamp.of(file).bytes()).orElse(-1L);
    return new Input(Input.Kind.PLUGIN, source, PROGRAM + name + " " + size);
  }

  /** Looks again at the plug-in or the program that a stamp is of. */
  public Input pluginOrProgram(Path source, String stamp) {
    String name = stamp.split(" ", 2)[0];
    return name.startsWith(PROGRAM)
        ? program(source, name.substring(PROGRAM.length()))
        : plugin(source, name);
  }

  public boolean isFresh(List<Input> remembered, FileDigests digests) {
    return confirmed(remembered, digests).isPresent();
  }

  /**
   * Returns null if the file has changed. It is hashed only if it was touched, and is as long as it
   * was.
   */
  private static @Nullable Input contents(Input input, FileDigests digests) {
    FileStamp was = FileStamp.parse(input.stamp());
    FileStamp now = FileStamp.of(input.path());
    if (was.isUntouched(now)
        || (was.equals(FileStamp.LOCKED) && LockedFiles.isLocked(input.path()))) {
      return input;
    }
    boolean same =
        was.bytes() == now.bytes()
            && !was.digest().isEmpty()
            && digests.of(input.path(), now).equals(Optional.of(was.digest()));
    return same ? new Input(input.kind(), input.path(), now.withDigest(was.digest()).text()) : null;
  }
}
