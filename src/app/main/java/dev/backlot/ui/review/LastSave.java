package dev.backlot.ui.review;

import dev.backlot.asset.Handle;
import dev.backlot.content.LoadedModel;
import dev.backlot.diff.Change;
import dev.backlot.format.Storage;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.Holds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Notices when the previewed asset is reloaded, keeps the version before, and says what changed.
 */
final class LastSave {
  /** A model and its textures reload one after another, and are one save. */
  private static final long SAME_SAVE_NANOS = 2_000_000_000L;

  final Comparison comparison;

  private final AssetPipeline pipeline;
  private final Holds earlier;
  private @Nullable Path file;
  private @Nullable PreviewItem seen;
  private @Nullable PreviewItem before;
  private long reloadedAt;

  LastSave(AssetPipeline pipeline, Holds earlier, Executor background) {
    this.pipeline = pipeline;
    this.earlier = earlier;
    comparison = new Comparison(background, pipeline.inbox());
  }

  /** Takes the one previewed asset, if there is one, before its last value is disposed. */
  void see(Optional<Handle<?>> only) {
    PreviewItem now =
        only.map(
                handle ->
                    PreviewItem.of(AssetPipeline.fileOf(handle.id()), handle, Optional::empty))
            .orElse(null);
    boolean loaded =
        only.flatMap(Handle::ready)
            .filter(value -> !(value instanceof LoadedModel model) || model.texturesSettled())
            .isPresent();
    if (now == null || !now.path().equals(file)) {
      earlier.keepOnly(Set.of());
      file = now == null ? null : now.path();
      seen = null;
    }
    PreviewItem last = seen;
    if (now != null && last != null && replaces(now, last)) {
      if (earlier.all().isEmpty() || System.nanoTime() - reloadedAt > SAME_SAVE_NANOS) {
        List<Storage> gone = new ArrayList<>(last.storages());
        gone.removeAll(now.storages());
        Handle<?> kept =
            pipeline.keepEarlier(
                last.path(), partsOf(last), gone.stream().mapToLong(Storage::bytes).sum());
        earlier.keepOnly(Set.of());
        earlier.adopt(kept);
        before = last;
      }
      reloadedAt = System.nanoTime();
    }
    // A texture's small mips stand in for it unseen, so a version counts once all of it has loaded.
    seen = loaded ? now : null;
    before = earlier.all().isEmpty() ? null : before;
    comparison.show(
        before == null || now == null || now.getClass() != before.getClass()
            ? null
            : new Comparison.Pair(before, "Before the save", now, "Now"));
  }

  private static boolean replaces(PreviewItem now, PreviewItem last) {
    return now.getClass() == last.getClass() && !now.storages().containsAll(last.storages());
  }

  private static List<Object> partsOf(PreviewItem item) {
    List<Object> parts = new ArrayList<>();
    if (item instanceof PreviewItem.OfModel model) {
      parts.add(model.content().model());
      model.content().readyTextures().forEach(parts::add);
    } else if (item instanceof PreviewItem.OfTexture texture) {
      parts.add(texture.texture());
    }
    return parts;
  }

  /** Returns the line that says what the save changed, once that is known. */
  Optional<Offer> offer(Runnable compare) {
    List<Change> changes = comparison.changes.get();
    return changes == null || changes.isEmpty()
        ? Optional.empty()
        : Optional.of(new Offer("Saved: " + Change.line(changes), "Compare", compare));
  }

  /** Releases the earlier version if it has proved to be the same, and returns whether it has. */
  boolean dropIfSame() {
    boolean same = List.of().equals(comparison.changes.get());
    if (same) {
      earlier.keepOnly(Set.of());
      before = null;
      comparison.show(null);
    }
    return same;
  }
}
