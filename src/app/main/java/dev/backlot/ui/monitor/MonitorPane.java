package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.catalog.problems.Survey;
import dev.backlot.startup.LazyContent;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.RowTable;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Units;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.OpenFolder;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.MonitorSource;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import javafx.animation.PauseTransition;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** The tabs along the bottom, with the buttons that act on the one in front. */
public final class MonitorPane extends StackPane {
  private static final double ROOM_FOR_LABELS = 1180;

  private final MonitorSource source;
  private final OpenFolder opened;
  private final QueueViewModel queue;
  private final RowTable<QueueViewModel.Row> queueTable;
  private final LoadedView loaded;
  private final Selection<Problem> chosenProblems = new Selection<>();
  private final RowTable<Problem> problems = new RowTable<>("problems", "Problems", chosenProblems);
  private final ActivityView activity;
  private final Tab queueTab;
  private final Tab loadedTab;
  private final Tab problemsTab = LazyContent.tab("Problems", problems);
  private final Tab activityTab;
  private final TabPane tabs;
  private final HBox actions = Widgets.styled(new HBox(), "monitor-actions");
  private final BooleanProperty withThumbnails = new SimpleBooleanProperty();
  private final BooleanProperty paused = new SimpleBooleanProperty();
  private final BooleanProperty nothingToCancel = new SimpleBooleanProperty(true);
  private final BooleanProperty nothingToRetry = new SimpleBooleanProperty(true);
  private final BooleanProperty nothingToClear = new SimpleBooleanProperty(true);
  private final List<Action> queueActions;

  /** Times run on while a worker reports nothing. */
  private final PauseTransition clock = new PauseTransition(Duration.millis(250));

  public MonitorPane(
      MonitorSource source,
      OpenFolder opened,
      Selection<CatalogEntry> browsed,
      Executor background,
      Shell shell) {
    this.source = source;
    this.opened = opened;
    queue = new QueueViewModel(source);
    queueTable = queueTable(shell);
    loaded = new LoadedView(source, browsed, background, shell);
    activity = new ActivityView(source.activity());
    addProblemColumns(shell);
    queueTab = LazyContent.tab("Queue", queueTable);
    loadedTab = LazyContent.tab("Loaded", loaded);
    activityTab = LazyContent.tab("Activity", activity);
    tabs = Widgets.named(new TabPane(loadedTab, problemsTab, activityTab), "monitor", "Monitor");
    // Added last, so that it is not selected, and so not styled, before it is wanted.
    tabs.getTabs().add(0, queueTab);
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    tabs.getSelectionModel().select(loadedTab);
    actions.setMaxSize(USE_PREF_SIZE, 32);
    setAlignment(actions, Pos.TOP_RIGHT);
    getChildren().addAll(tabs, actions);
    getStyleClass().add("monitor");
    setMinHeight(34);

    queueActions =
        List.of(
            new Action(
                    "Pause the queue", Feather.PAUSE, () -> source.budget().setPausedByUser(true))
                .unless(paused),
            new Action(
                    "Resume the queue", Feather.PLAY, () -> source.budget().setPausedByUser(false))
                .unless(paused.not()),
            new Action("Move to the front", Feather.CHEVRONS_UP, queue::moveToFront)
                .unless(nothingToCancel),
            new Action("Cancel the selected loads", Feather.X, queue::cancel)
                .unless(nothingToCancel),
            new Action("Retry failed loads", Feather.ROTATE_CCW, queue::retry)
                .unless(nothingToRetry),
            new Action("Clear finished groups from the queue", Feather.CHECK, this::clearFinished)
                .unless(nothingToClear));

    Runnable refresh = new Throttle(this::refresh);
    source.statuses().changed().listen(refresh);
    source.held().changed().listen(refresh);
    opened.changed().listen(this::refreshProblems);
    queue.selection.onChange(change -> refresh.run());
    browsed.onChange(change -> clearSelection());
    withThumbnails.addListener((property, before, after) -> refresh());
    tabs.getSelectionModel()
        .selectedItemProperty()
        .addListener((property, before, after) -> refresh());
    clock.setOnFinished(event -> refresh.run());
  }

  /** Adds the buttons: the queue's own, and those that act on assets in any pane. */
  public void addButtons(Action pin, Action unload, Action reload) {
    List<String> labels = List.of("Pause", "Resume", "To front", "Cancel", "Retry", "Clear");
    for (int i = 0; i < labels.size(); i++) {
      ButtonBase button = Widgets.styled(queueActions.get(i).button(labels.get(i)), "flat");
      if (i < 2) {
        button.visibleProperty().bind(button.disableProperty().not());
      } else {
        button.visibleProperty().bind(queueTab.selectedProperty());
      }
      button.managedProperty().bind(button.visibleProperty());
      actions.getChildren().add(button);
    }
    for (ButtonBase button :
        List.of(pin.button("Pin"), unload.button("Unload"), reload.button("Reload"))) {
      actions.getChildren().add(Widgets.styled(button, "flat"));
    }
    var display =
        widthProperty()
            .map(
                width ->
                    width.doubleValue() < ROOM_FOR_LABELS
                        ? ContentDisplay.GRAPHIC_ONLY
                        : ContentDisplay.LEFT);
    actions
        .getChildren()
        .forEach(button -> ((ButtonBase) button).contentDisplayProperty().bind(display));
  }

  /** Returns the queue's actions, for the menu bar. */
  public List<Action> queueActions() {
    return queueActions;
  }

  /** Whether the small versions that thumbnails load are listed too. */
  public BooleanProperty withThumbnailsProperty() {
    return withThumbnails;
  }

  public void showQueue() {
    tabs.getSelectionModel().select(queueTab);
    queueTable.scrollTo(0);
  }

  /** Returns a command for each tab, which brings it to the front and gives it the keyboard. */
  public List<Action> tabActions() {
    return List.of(
        new Action("Queue", Feather.LIST, () -> focus(queueTab, queueTable)).key("Alt+1"),
        new Action("Loaded", Feather.DATABASE, () -> focus(loadedTab, loaded.getCenter()))
            .key("Alt+2"),
        new Action("Problems", Feather.ALERT_TRIANGLE, () -> focus(problemsTab, problems))
            .key("Alt+3"),
        new Action("Activity", Feather.ACTIVITY, () -> focus(activityTab, activity)).key("Alt+4"));
  }

  private void focus(Tab tab, Node content) {
    tabs.getSelectionModel().select(tab);
    content.requestFocus();
  }

  public BooleanBinding nothingSelected() {
    return queue.selection.sizeProperty().add(loaded.model.selection.sizeProperty()).isEqualTo(0);
  }

  /** Returns the assets that are selected in the tab in front. */
  public List<AssetId<?>> selectedAssets() {
    return isInFront(queueTab)
        ? queue.selectedAssets()
        : isInFront(loadedTab) ? loaded.model.selection.rows() : List.of();
  }

  /** A tab's own flag is set only after the listeners of the selection have run. */
  private boolean isInFront(Tab tab) {
    return tab.equals(tabs.getSelectionModel().getSelectedItem());
  }

  /** Selects nothing, so that commands act on the browser's selection again. */
  public void clearSelection() {
    queue.selection.clear();
    loaded.model.selection.clear();
  }

  private void clearFinished() {
    queue.clearFinished();
    refresh();
  }

  private void refresh() {
    queueTab.setText(Widgets.counted("Queue", source.statuses().countUnderWay()));
    loadedTab.setText(Widgets.counted("Loaded", source.statuses().countSettled()));
    paused.set(source.budget().isPausedByUser());
    if (isInFront(queueTab)) {
      queueTable.setRows(queue.rows(withThumbnails.get()));
    } else if (isInFront(loadedTab)) {
      loaded.refresh(withThumbnails.get());
    } else if (isInFront(activityTab)) {
      activity.refresh();
    }
    nothingToCancel.set(!isInFront(queueTab) || !queue.canCancel());
    nothingToClear.set(!queue.canClear());
    nothingToRetry.set(
        source.statuses().all().stream().noneMatch(status -> status.state() == AssetState.FAILED));
    if (source.pipeline().assets().busyWorkers() > 0) {
      clock.playFromStart();
    }
  }

  private void refreshProblems() {
    List<Problem> all =
        opened.catalog().map(Catalog::survey).map(Survey::problems).orElse(List.of());
    chosenProblems.relist(all);
    problems.setRows(all);
    int errors = (int) all.stream().takeWhile(problem -> problem.kind().isError()).count();
    String notes = Units.count(all.size() - errors, "note");
    problemsTab.setText(
        errors == all.size()
            ? Widgets.counted("Problems", errors)
            : "Problems (" + (errors == 0 ? "" : Units.count(errors) + ", ") + notes + ")");
    boolean whole =
        opened.catalog().filter(open -> open.contents().scanning() || open.unread() > 0).isEmpty();
    problems.setPlaceholder(
        whole
            ? Widgets.emptyState(
                Feather.CHECK_CIRCLE,
                "No problems",
                "Failed files, missing references, unused textures and duplicates are listed here.")
            : Widgets.emptyState(
                Feather.LOADER, "None so far", "Some assets have not been read yet."));
  }

  private RowTable<QueueViewModel.Row> queueTable(Shell shell) {
    RowTable<QueueViewModel.Row> table = new RowTable<>("queue", "Queue", queue.selection);
    table.setPlaceholder(
        Widgets.emptyState(
            Feather.LIST,
            "The queue is empty",
            "Select assets or a folder, then choose Load group."));
    table.mark("group", row -> row instanceof QueueViewModel.Header);
    table.mark(
        "member", row -> row instanceof QueueViewModel.Load load && load.group().isPresent());
    table.mark("failed", queue::hasFailed);
    table.onOpen(
        row -> {
          if (row instanceof QueueViewModel.Load load) {
            shell.reveal(AssetPipeline.fileOf(load.id()));
          }
        });
    table.text("Group or asset", 260, queue::name).styled("subject");
    table.bar("Progress", 220, queue::progress);
    table.text("Stage", 130, queue::stage).fixed().styled("state");
    table.text("Worker", 80, queue::worker).fixed();
    table.number("Time", 70, queue::time);
    table.text("Note", 480, queue::remark).styled("state");
    return table;
  }

  private void addProblemColumns(Shell shell) {
    problems.mark("failed", problem -> problem.kind().isError());
    chosenProblems.onChange(
        change ->
            chosenProblems
                .lead()
                .filter(
                    problem -> problems.isFocused() && problem.kind() != Problem.Kind.UNREADABLE)
                .ifPresent(problem -> shell.reveal(problem.path())));
    problems.text("Problem", 90, problem -> problem.kind().label()).fixed().styled("state");
    problems.text("File", 340, problem -> shorten(problem.path())).styled("subject");
    problems.text("What is wrong", 800, Problem::message);
    refreshProblems();
  }

  private String shorten(Path file) {
    return opened.catalog().map(open -> open.shorten(file)).orElse(file.toString());
  }
}
