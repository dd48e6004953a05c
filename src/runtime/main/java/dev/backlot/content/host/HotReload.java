package dev.backlot.content.host;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Assets;
import dev.backlot.base.FileStamp;
import dev.backlot.base.LockedFiles;
import dev.backlot.compiler.Input;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reloads a loaded or failed asset when a file that went into it, or was missed, changes. */
public final class HotReload {
  /** Past this many changed paths, looking at every input is quicker than comparing with each. */
  private static final int FEW = 8;

  private final Assets assets;
  private final Predicate<List<Input>> isFresh;
  private final Executor disk;

  /** The loader keeps an id until it frees the asset, so nobody need say that it has gone. */
  private final Map<AssetId<?>, List<Input>> inputs =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Set<Path> folders = ConcurrentHashMap.newKeySet();

  private final Set<AssetId<?>> retrying = ConcurrentHashMap.newKeySet();

  public HotReload(Assets assets, Predicate<List<Input>> isFresh, Executor disk) {
    this.assets = assets;
    this.isFresh = isFresh;
    this.disk = disk;
  }

  /**
   * Remembers what an asset's latest read looked at, and returns the folders that are new.
   *
   * @param id the very object that the loader has for the asset
   */
  public List<Path> follow(AssetId<?> id, List<Input> read) {
    List<Input> known =
        read.isEmpty()
            ? List.of(new Input(Input.Kind.CONTENTS, id.file().orElseThrow(), ""))
            : read;
    forget(id);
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
    return notYetWatched(followed().values().stream().flatMap(List::stream));
  }

  private Map<AssetId<?>, List<Input>> followed() {
    synchronized (inputs) {
      return new HashMap<>(inputs);
    }
  }

  private List<Path> notYetWatched(Stream<Input> read) {
    return read.flatMap(input -> Optional.ofNullable(input.path().getParent()).stream())
        .filter(folders::add)
        .toList();
  }

  public void changed(Collection<Path> paths) {
    check(input -> paths.size() > FEW || paths.stream().anyMatch(input::concerns));
  }

  public void searchFoldersChanged() {
    check(input -> input.kind() == Input.Kind.SEARCH_FOLDERS || input.kind() == Input.Kind.REACH);
  }

  public void checkAll() {
    check(input -> true);
  }

  private void check(Predicate<Input> affected) {
    disk.execute(
        () ->
            followed()
                .forEach(
                    (id, read) -> {
                      if (read.stream().anyMatch(affected)) {
                        reloadIfStale(id, read);
                      }
                    }));
  }

  private void reloadIfStale(AssetId<?> id, List<Input> read) {
    if (!isFresh.test(read) && inputs.remove(id, read)) {
      assets.post(() -> assets.reload(id));
    } else if (read.stream().anyMatch(input -> input.stamp().equals(FileStamp.LOCKED.text()))
        && read.equals(inputs.get(id))
        && retrying.add(id)) {
      // No event tells when another program lets go of a file.
      CompletableFuture.delayedExecutor(LockedFiles.RETRY_MILLIS, TimeUnit.MILLISECONDS)
          .execute(
              () -> {
                retrying.remove(id);
                disk.execute(
                    () ->
                        Optional.ofNullable(inputs.get(id))
                            .ifPresent(now -> reloadIfStale(id, now)));
              });
    }
  }
}
