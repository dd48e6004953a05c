package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetState;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.RowTable;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.monitor.MonitorSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.kordamp.ikonli.feather.Feather;

/** The Queue tab's table, and what can be done with its rows. */
final class QueueView {
  final QueueViewModel model;
  final RowTable<QueueViewModel.Row> table;

  /** Pause and Resume come first. */
  final List<Action> actions;

  private final Supplier<MonitorSource> source;
  private final BooleanProperty paused = new SimpleBooleanProperty();
  private final BooleanProperty canCancel = new SimpleBooleanProperty();
  private final BooleanProperty canRetry = new SimpleBooleanProperty();
  private final BooleanProperty canClear = new SimpleBooleanProperty();

  /** Calls back when its rows must be listed again. */
  QueueView(Supplier<MonitorSource> source, Runnable changed, Shell shell) {
    this.source = source;
    model = new QueueViewModel(source);
    table = new RowTable<>("queue", "Queue", model.selection);
    actions =
        List.of(
            new Action("Pause the queue", Feather.PAUSE, () -> source.get().setPausedByUser(true))
                .unless(paused),
            new Action("Resume the queue", Feather.PLAY, () -> source.get().setPausedByUser(false))
                .when(paused),
            new Action(
                    "Move to the front",
                    Feather.CHEVRONS_UP,
                    () -> {
                      model.moveToFront();
                      changed.run();
                    })
                .when(canCancel),
            new Action("Cancel the selected loads", Feather.X, model::cancel).when(canCancel),
            new Action("Retry failed loads", Feather.ROTATE_CCW, model::retry).when(canRetry),
            new Action(
                    "Clear finished groups from the queue",
                    Feather.CHECK,
                    () -> {
                      model.clearFinished();
                      changed.run();
                    })
                .when(canClear));
    model.selection.onChange(change -> changed.run());
    Consumer<QueueViewModel.Row> flip =
        row -> {
          model.flip(row);
          changed.run();
        };
    table.setPlaceholder(
        Widgets.emptyState(
            Feather.LIST,
            "The queue is empty",
            "Select assets or a folder, then choose Load group."));
    table.mark("group", row -> row instanceof QueueViewModel.Header);
    table.mark(
        "member", row -> row instanceof QueueViewModel.Load load && load.group().isPresent());
    table.mark("failed", model::hasFailed);
    table.onOpen(
        row -> {
          if (row instanceof QueueViewModel.Load load) {
            load.id().file().ifPresent(shell::reveal);
          } else {
            flip.accept(row);
          }
        });
    table.disclosure(model::isOpen, flip);
    table.text("Group or asset", 260, model::name).styled("subject");
    table.bar("Progress", 220, model::progress);
    table.text("Stage", 130, model::stage).fixed().styled("state");
    table.text("Worker", 80, model::worker).fixed();
    table.number("Time", 70, model::time);
    table.text("Note", 480, model::remark).styled("state");
  }

  void refresh(boolean inSight, boolean withThumbnails) {
    if (inSight) {
      table.setRows(model.rows(withThumbnails));
    }
    paused.set(source.get().isPausedByUser());
    canCancel.set(inSight && model.canCancel());
    canClear.set(model.canClear());
    canRetry.set(
        source.get().statuses().all().stream()
            .anyMatch(status -> status.state() == AssetState.FAILED));
  }
}
