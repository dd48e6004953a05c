package dev.backlot.workspace.loading;

import dev.backlot.asset.AssetId;
import dev.backlot.compiler.Input;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reloads a loaded or failed asset when a file that went into it, or was missed, changes. */
public final class HotReload {
  /** Past this many changed paths, looking at every input is quicker than comparing with each. */
  private static final int FEW = 8;

  private final AssetPipeline pipeline;
  private final Executor disk;
  private final Map<AssetId<?>, List<Input>> inputs = new ConcurrentHashMap<>();
  private final Set<Path> folders = new HashSet<>();

  public HotReload(AssetPipeline pipeline, Executor disk) {
    this.pipeline = pipeline;
    this.disk = disk;
  }

  /** Remembers what an asset's latest read looked at, and returns the folders that are new. */
  public List<Path> follow(AssetId<?> id, List<Input> read) {
    List<Input> known =
        read.isEmpty()
            ? List.of(new Input(Input.Kind.CONTENTS, AssetPipeline.fileOf(id), ""))
            : read;
    inputs.put(id, known);
    if (!read.isEmpty()) {
      // The file may have been saved again while it was being read.
      disk.execute(() -> reloadIfStale(id, known));
    }
    return notYetWatched(known.stream());
  }

  public void forget(AssetId<?> id) {
    inputs.remove(id);
  }

  /** Returns the folders of all inputs, for a new watch that takes the place of the old. */
  public List<Path> foldersAfresh() {
    folders.clear();
    return notYetWatched(inputs.values().stream().flatMap(List::stream));
  }

  private List<Path> notYetWatched(Stream<Input> read) {
    return read.flatMap(input -> Optional.ofNullable(input.path().getParent()).stream())
        .filter(folders::add)
        .toList();
  }

  /** May be called on any thread. */
  public void changed(Collection<Path> paths) {
    check(input -> paths.size() > FEW || paths.stream().anyMatch(input::concerns));
  }

  public void searchFoldersChanged() {
    check(input -> input.kind() == Input.Kind.SEARCH_FOLDERS);
  }

  private void check(Predicate<Input> affected) {
    disk.execute(
        () ->
            inputs.forEach(
                (id, read) -> {
                  if (read.stream().anyMatch(affected)) {
                    reloadIfStale(id, read);
                  }
                }));
  }

  private void reloadIfStale(AssetId<?> id, List<Input> read) {
    if (!pipeline.compiler().isFresh(read) && inputs.remove(id, read)) {
      pipeline.inbox().execute(() -> pipeline.assets().reload(id));
    }
  }
}
