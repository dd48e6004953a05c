package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.monitor.MonitorSource;
import java.util.List;
import java.util.Map;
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
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/**
 * The tabs along the bottom, with the buttons that act on the one in front. It folds to that line.
 */
public final class MonitorPane extends StackPane {
  public static final double FOLDED_HEIGHT = 34;
  private static final double ROOM_FOR_LABELS = 1340;

  private final MonitorSource source;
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

  /** Times run on while a worker reports nothing. */
  private final PauseTransition clock = new PauseTransition(Duration.millis(250));

  public MonitorPane(
      MonitorSource source,
      Library library,
      Selection<CatalogEntry> browsed,
      Executor background,
      Shell shell) {
    this.source = source;
    queue = new QueueView(source, refreshSoon, shell);
    loaded = new LoadedView(source, browsed, background, shell);
    problems = new ProblemsView(library, background, source.pipeline().inbox(), shell);
    activity = new ActivityView(source.activity());
    problemsTab.textProperty().bind(problems.title);
    progress.setPrefWidth(70);
    progress.setAccessibleText("Progress of the groups");
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    tabs.getSelectionModel().select(loadedTab);
    tabs.setOnMouseClicked(event -> open.set(true));
    actions.setMaxSize(USE_PREF_SIZE, 32);
    setAlignment(actions, Pos.TOP_RIGHT);
    getChildren().addAll(tabs, actions);
    getStyleClass().add("monitor");
    setMinHeight(FOLDED_HEIGHT);
    source.statuses().changed().listen(refreshSoon);
    source.held().changed().listen(refreshSoon);
    browsed.onChange(change -> clearSelection());
    withThumbnails.subscribe(this::refresh);
    open.subscribe(this::refresh);
    tabs.getSelectionModel().selectedItemProperty().subscribe(this::refresh);
    clock.setOnFinished(event -> refreshSoon.run());
  }

  /** Adds the buttons: the queue's own, and those that act on assets in any pane. */
  public void addButtons(Action pin, Action unload, Action reload) {
    List<String> labels = List.of("Pause", "Resume", "To front", "Cancel", "Retry", "Clear");
    for (int i = 0; i < labels.size(); i++) {
      ButtonBase button = queue.actions.get(i).button(labels.get(i));
      addButton(
          button, i < 2 ? button.disableProperty().not() : queueTab.selectedProperty().and(open));
    }
    Stream.of(pin.button("Pin"), unload.button("Unload"), reload.button("Reload"))
        .forEach(button -> addButton(button, open));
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
    if (source.pipeline().assets().busyWorkers() > 0) {
      clock.playFromStart();
    }
  }
}
