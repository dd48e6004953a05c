package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.marks.Mark;
import dev.backlot.ui.common.Action;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;
import dev.backlot.workspace.monitor.Holdings;
import dev.backlot.workspace.monitor.MonitorSource.Group;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;

/** What can be done with the queue, the chosen group and an attached game. */
public record MonitorActions(MonitorViewModel model, HeldAssets held, MarkBook book) {
  public Action menu() {
    return Action.menu(
        "Monitor",
        List.of(pause(), resume(), toFront(), cancel(), retry()),
        onGroup(),
        List.of(mark(), since(), Action.toggle("List thumbnail loads too", model.withThumbnails)));
  }

  private ObservableValue<Boolean> whenever(BooleanSupplier condition) {
    return Bindings.createBooleanBinding(
        () -> !model.source().isReadOnly() && condition.getAsBoolean(),
        model.edition,
        model.picked,
        model.chosenGroup);
  }

  Action pause() {
    return new Action("Pause the queue", () -> model.source().setPausedByUser(true))
        .when(whenever(() -> !model.source().isPausedByUser()));
  }

  public Action resume() {
    return new Action("Resume the queue", () -> model.source().setPausedByUser(false))
        .when(whenever(() -> model.source().isPausedByUser()));
  }

  /** A texture that only models want ends with them, and not before. */
  private Stream<AssetId<?>> cancellable() {
    return model.picked.get().stream()
        .filter(
            id ->
                model
                    .status(id)
                    .filter(
                        status ->
                            !status.state().settled()
                                && Holdings.parents(status).size() < status.count())
                    .isPresent());
  }

  Action toFront() {
    return new Action("Move to the front", () -> model.moveToFront(model.picked.get()))
        .when(whenever(() -> cancellable().findAny().isPresent()));
  }

  Action cancel() {
    return new Action(
            "Cancel the selected loads", () -> model.source().cancel(cancellable().toList()))
        .when(whenever(() -> cancellable().findAny().isPresent()));
  }

  /** Retries the picked loads that failed or, if none did, all that did. */
  Action retry() {
    Supplier<Stream<AssetId<?>>> failed =
        () ->
            model.source().statuses().all().stream()
                .filter(status -> status.state() == AssetState.FAILED)
                .map(AssetStatus::id);
    return new Action(
            "Retry failed loads",
            () -> {
              List<AssetId<?>> chosen =
                  failed.get().filter(Set.copyOf(model.picked.get())::contains).toList();
              model.source().retry(chosen.isEmpty() ? failed.get().toList() : chosen);
            })
        .when(whenever(() -> failed.get().findAny().isPresent()));
  }

  /** Returns what can be done with the chosen group. */
  public List<Action> onGroup() {
    return List.of(
        onGroup(
            "Move the group to the front",
            group -> !group.isDone(),
            group -> model.moveToFront(group.members())),
        cancelGroup(),
        unloadGroup(),
        onGroup(
            "Keep the group as a collection",
            group -> !model.attached.get(),
            group ->
                keep(
                    group.facts().name(),
                    group.members().stream().map(AssetPipeline::fileOf).toList())));
  }

  private void keep(String name, List<Path> files) {
    book.edit(
        "keep “" + name + "” as a collection",
        editor -> editor.set(Mark.Kind.COLLECTION, name, files, true));
  }

  Action cancelGroup() {
    return onGroup(
        "Cancel the rest of the group",
        group -> !group.isDone(),
        group -> model.source().cancel(group));
  }

  Action unloadGroup() {
    return onGroup(
        "Unload the group",
        group -> !model.attached.get(),
        group -> held.group(group.facts().name()).ifPresent(held::unload));
  }

  private Action onGroup(String text, Predicate<Group> possible, Consumer<Group> effect) {
    Supplier<Optional<Group>> chosen =
        () -> Optional.ofNullable(model.chosenGroup.get()).filter(possible);
    return new Action(text, () -> chosen.get().ifPresent(effect))
        .when(whenever(() -> chosen.get().isPresent()));
  }

  Action mark() {
    return new Action(
        "Mark this moment, to list what stays loaded",
        () -> {
          model.source().statuses().markMoment();
          model.since.set(MonitorViewModel.Since.STAYED);
          model.shown.set(true);
        });
  }

  ObservableValue<Boolean> marked() {
    return Bindings.createBooleanBinding(() -> model.source().statuses().isMarked(), model.edition);
  }

  Action since() {
    return Action.menu(
        "List",
        Stream.of(MonitorViewModel.Since.values())
            .map(choice -> Action.choice(choice.words, model.since, choice).when(marked()))
            .toList());
  }

  public Action detach() {
    return new Action("Detach from the game", model.monitored::close).when(model.attached);
  }
}
