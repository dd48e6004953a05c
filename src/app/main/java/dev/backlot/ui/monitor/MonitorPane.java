package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.attach.Monitored;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.monitor.MonitorSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/**
 * The tabs along the bottom, with the buttons that act on the one in front. It folds to that line.
 */
public final class MonitorPane extends BorderPane {
  private static final double FOLDED_HEIGHT = 34;
  private static final double ROOM_FOR_LABELS = 1340;

  private final Monitored monitored;
  private final GameBar gameBar;
  private final Action mark;
  private final Action detach;
  private final MenuButton since = Widgets.styled(new MenuButton(), "flat", "small");
  private final BooleanProperty attached = new SimpleBooleanProperty();
  private final BooleanProperty marked = new SimpleBooleanProperty();
  private final QueueView queue;
  private final LoadedView loaded;
  private final ProblemsView problems;
  private final ActivityView activity;
  private final Tab queueTab = new Tab("Queue");
  private final Tab loadedTab = new Tab("Loaded");
  private final Tab problemsTab = new Tab();
  private final Tab activityTab = new Tab("Activity");
  private final TabPane tabs =
      Widgets.named(
          new TabPane(queueTab, loadedTab, problemsTab, activityTab), "monitor", "Monitor");
  private final HBox actions = Widgets.styled(new HBox(), "monitor-actions");
  private final ProgressBar progress = Widgets.styled(new ProgressBar(0), "small");
  private final BooleanProperty open = new SimpleBooleanProperty();
  private final BooleanProperty withThumbnails = new SimpleBooleanProperty();
  private final Runnable refreshSoon = new Throttle(this::refresh);

  private Optional<Path> previewed = Optional.empty();

  /** Times run on while a worker reports nothing. */
  private final PauseTransition clock = new PauseTransition(Duration.millis(250));

  public MonitorPane(
      Monitored monitored,
      Library library,
      Selection<CatalogEntry> browsed,
      Executor background,
      Shell shell) {
    this.monitored = monitored;
    queue = new QueueView(monitored::source, refreshSoon, shell);
    loaded = new LoadedView(monitored, browsed, background, shell);
    problems = new ProblemsView(library, background, monitored.main(), shell);
    activity = new ActivityView(() -> monitored.source().activity());
    mark =
        new Action("Mark this moment, to list what stays loaded", Feather.FLAG, this::markMoment);
    detach = new Action("Detach from the game", Feather.X, monitored::close).when(attached);
    gameBar = new GameBar(monitored, mark, detach);
    since.textProperty().bind(loaded.model.since.map(chosen -> chosen.words));
    sinceActions().forEach(action -> since.getItems().add(action.contextItem()));
    problemsTab.textProperty().bind(problems.title);
    progress.setPrefWidth(70);
    progress.setAccessibleText("Progress of the groups");
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    tabs.getSelectionModel().select(loadedTab);
    tabs.setOnMouseClicked(event -> open.set(true));
    actions.setMaxSize(USE_PREF_SIZE, 32);
    StackPane.setAlignment(actions, Pos.TOP_RIGHT);
    actions.getChildren().add(since);
    setTop(gameBar);
    setCenter(new StackPane(tabs, actions));
    getStyleClass().add("monitor");
    setMinHeight(FOLDED_HEIGHT);
    monitored.changed().listen(refreshSoon);
    browsed.onChange(
        change -> {
          if (!attached.get()) {
            clearSelection();
          }
        });
    Stream.of(queue.model.selection, loaded.model.selection)
        .forEach(selection -> selection.onChange(change -> previewForGame(shell)));
    loaded.model.since.subscribe(this::refresh);
    attached.addListener((property, was, is) -> open.set(open.get() || is));
    withThumbnails.subscribe(this::refresh);
    open.subscribe(this::refresh);
    tabs.getSelectionModel().selectedItemProperty().subscribe(this::refresh);
    clock.setOnFinished(event -> refreshSoon.run());
  }

  private void previewForGame(Shell shell) {
    List<AssetId<?>> selected = attached.get() ? selectedAssets() : List.of();
    Optional<Path> file = selected.size() == 1 ? selected.get(0).file() : Optional.empty();
    if (!file.equals(previewed)) {
      file.ifPresent(shell::reveal);
    }
    previewed = file;
  }

  private void markMoment() {
    monitored.source().statuses().markMoment();
    loaded.model.since.set(LoadedViewModel.Since.STAYED);
    focus(loadedTab, loaded.getCenter());
  }

  private List<Action> sinceActions() {
    return Stream.of(LoadedViewModel.Since.values())
        .map(choice -> Action.choice(choice.words, loaded.model.since, choice).when(marked))
        .toList();
  }

  /** Returns the actions by which a leak is found, for the menu bar. */
  public List<Action> markActions() {
    return Stream.concat(Stream.of(mark), sinceActions().stream()).toList();
  }

  public Action detachAction() {
    return detach;
  }

  /** Adds the buttons: the queue's own, and those that act on assets in any pane. */
  public void addButtons(Action pin, Action unload, Action reload) {
    List<String> labels = List.of("Pause", "Resume", "To front", "Cancel", "Retry", "Clear");
    for (int i = 0; i < labels.size(); i++) {
      ButtonBase button = queue.actions.get(i).button(labels.get(i));
      addButton(
          button, i < 2 ? button.disableProperty().not() : queueTab.selectedProperty().and(open));
    }
    Stream.of(pin.button("Pin"), unload.button("Unload"))
        .forEach(button -> addButton(button, open.and(attached.not())));
    addButton(reload.button("Reload"), open);
    ButtonBase fold =
        new Action("Fold or open the monitor", () -> open.set(!open.get()))
            .tool(Feather.CHEVRON_UP);
    fold.getGraphic().rotateProperty().bind(open.map(shown -> shown ? 180 : 0));
    actions.getChildren().add(fold);
  }

  private void addButton(ButtonBase button, ObservableValue<Boolean> shown) {
    button.visibleProperty().bind(shown);
    button.managedProperty().bind(shown);
    button
        .contentDisplayProperty()
        .bind(
            widthProperty()
                .map(
                    width ->
                        width.doubleValue() < ROOM_FOR_LABELS
                            ? ContentDisplay.GRAPHIC_ONLY
                            : ContentDisplay.LEFT));
    actions.getChildren().add(Widgets.styled(button, "flat"));
  }

  /** Returns the queue's actions, for the menu bar. */
  public List<Action> queueActions() {
    return queue.actions;
  }

  public ObservableValue<Boolean> attachedProperty() {
    return attached;
  }

  /** False while it is folded. */
  public BooleanProperty openProperty() {
    return open;
  }

  /** Whether the small versions that thumbnails load are listed too. */
  public BooleanProperty withThumbnailsProperty() {
    return withThumbnails;
  }

  /** Builds the queue's table behind the tab in front. Otherwise that waits until it is shown. */
  public void buildQueue() {
    queueTab.setContent(open.get() ? queue.table : null);
  }

  public void showQueue() {
    tabs.getSelectionModel().select(queueTab);
    open.set(true);
    queue.table.scrollTo(0);
  }

  /** Returns a command for each tab, which brings it to the front and gives it the keyboard. */
  public List<Action> tabActions() {
    return List.of(
        Action.toggle("Monitor", open).key("Shortcut+M"),
        new Action("Queue", Feather.LIST, () -> focus(queueTab, queue.table)).key("Alt+1"),
        new Action("Loaded", Feather.DATABASE, () -> focus(loadedTab, loaded.getCenter()))
            .key("Alt+2"),
        new Action("Problems", Feather.ALERT_TRIANGLE, () -> focus(problemsTab, problems.table))
            .key("Alt+3"),
        new Action("Activity", Feather.ACTIVITY, () -> focus(activityTab, activity)).key("Alt+4"));
  }

  private void focus(Tab tab, Node content) {
    tabs.getSelectionModel().select(tab);
    open.set(true);
    content.requestFocus();
  }

  public BooleanBinding nothingSelected() {
    return queue
        .model
        .selection
        .sizeProperty()
        .add(loaded.model.selection.sizeProperty())
        .isEqualTo(0);
  }

  /** Returns the assets that are selected in the tab in front. */
  public List<AssetId<?>> selectedAssets() {
    return isInSight(queueTab)
        ? queue.model.selectedAssets()
        : isInSight(loadedTab) ? loaded.model.selection.rows() : List.of();
  }

  /** A tab's own flag is set only after the listeners of the selection have run. */
  private boolean isInSight(Tab tab) {
    return open.get() && tab.equals(tabs.getSelectionModel().getSelectedItem());
  }

  /** Selects nothing, so that commands act on the browser's selection again. */
  public void clearSelection() {
    queue.model.selection.clear();
    loaded.model.selection.clear();
  }

  private void refresh() {
    MonitorSource source = monitored.source();
    attached.set(monitored.game().isPresent());
    marked.set(source.statuses().isMarked());
    gameBar.refresh();
    setMinHeight(FOLDED_HEIGHT * (attached.get() ? 2 : 1));
    Widgets.show(since, marked.get() && isInSight(loadedTab));
    Map.<Tab, Node>of(
            queueTab,
            queue.table,
            loadedTab,
            loaded,
            problemsTab,
            problems.table,
            activityTab,
            activity)
        .forEach(
            (tab, content) ->
                tab.setContent(isInSight(tab) ? content : open.get() ? tab.getContent() : null));
    queueTab.setText(Widgets.counted("Queue", source.statuses().countUnderWay()));
    loadedTab.setText(Widgets.counted("Loaded", source.statuses().countSettled()));
    OptionalDouble done = queue.model.progress();
    progress.setProgress(done.orElse(0));
    queueTab.setGraphic(done.isPresent() ? progress : null);
    queue.refresh(isInSight(queueTab), withThumbnails.get());
    if (isInSight(loadedTab)) {
      loaded.refresh(withThumbnails.get());
    } else if (isInSight(activityTab)) {
      activity.refresh();
    }
    if (!isInSight(problemsTab)) {
      actions.getChildren().remove(problems.filter);
    } else if (problems.filter.getParent() == null) {
      actions.getChildren().add(0, problems.filter);
    }
    if (source.isBusy()) {
      clock.playFromStart();
    }
  }
}
