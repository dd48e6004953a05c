package dev.backlot.ui.review;

import dev.backlot.diff.Change;
import dev.backlot.diff.Difference;
import dev.backlot.format.Storage;
import dev.backlot.render.scene.Leases;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.preview.PreviewItem;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Two models or two textures, and what differs between them, which is found in the background. */
final class Comparison {
  record Pair(PreviewItem before, String labelBefore, PreviewItem after, String labelAfter) {}

  final ObjectProperty<@Nullable Pair> pair = new SimpleObjectProperty<>();

  /** Null until it is known. */
  final ObjectProperty<@Nullable List<Change>> changes = new SimpleObjectProperty<>();

  private final Latest<Runnable> finder;

  Comparison(Executor background, Executor main) {
    finder = new Latest<>(background, main, Runnable::run);
  }

  void show(@Nullable Pair next) {
    if (Objects.equals(next, pair.get())) {
      return;
    }
    pair.set(next);
    changes.set(null);
    if (next != null && next.before.isWhole() && next.after.isWhole()) {
      List<Storage> storages =
          Stream.of(next.before, next.after).flatMap(item -> item.storages().stream()).toList();
      finder.request(
          () -> {
            Optional<List<Change>> found =
                Leases.with(storages, () -> between(next.before, next.after));
            return () -> found.filter(list -> next.equals(pair.get())).ifPresent(changes::set);
          });
    }
  }

  private static List<Change> between(PreviewItem before, PreviewItem after) {
    return before instanceof PreviewItem.OfModel was && after instanceof PreviewItem.OfModel now
        ? Difference.of(was.content(), was.name(), now.content(), now.name())
        : Difference.of(
            ((PreviewItem.OfTexture) before).texture(), ((PreviewItem.OfTexture) after).texture());
  }
}
