package dev.backlot.ui.shell;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.startup.LazyContent;
import dev.backlot.ui.browser.BrowserPane;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Splits;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.monitor.MonitorPane;
import dev.backlot.workspace.library.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/**
 * The two arrangements of the panes, Browse and Monitor, and what covers them: the welcome, or the
 * preview alone.
 */
final class WindowLayout extends StackPane {
  /** What is arranged. Those that a start does not show are made when they first are. */
  record Panes(
      Node sidebar,
      CompletableFuture<BrowserPane> browser,
      Node preview,
      Node details,
      Supplier<Node> problems,
      Supplier<MonitorPane> monitor,
      Supplier<Node> welcome) {}

  final BooleanProperty full = new SimpleBooleanProperty();
  final Action fillWindow = Action.toggle("Fill the window with the preview", full).key("F11");

  private final BooleanProperty browserShown = new SimpleBooleanProperty(true);
  private final BooleanProperty monitoring;
  private final ObservableValue<Place> place;
  private final Selection<CatalogEntry> selection;
  private final StackPane listPlace = new StackPane();
  private final StackPane previewPlace = new StackPane();
  private final StackPane fullPlace = new StackPane();
  private final Map<Supplier<? extends Node>, Node> made = new HashMap<>();
  private @Nullable Panes panes;

  WindowLayout(BrowserViewModel browser, BooleanProperty monitoring) {
    this.monitoring = monitoring;
    place = browser.placeProperty();
    selection = browser.selection();
  }

  void fill(Panes all, Splits splits) {
    panes = all;
    listPlace
        .getChildren()
        .add(
            LazyContent.after(
                all.browser,
                () -> {
                  BrowserPane pane = all.browser.join();
                  pane.onOpen(fillWindow::run);
                  pane.visibleProperty().bind(browserShown);
                  return pane;
                }));
    previewPlace.getChildren().add(all.preview);
    getChildren()
        .addAll(
            splits.across(
                "browse",
                List.of(0.135, 0.63),
                all.sidebar,
                listPlace,
                splits.down("details", List.of(0.64), previewPlace, all.details)),
            fullPlace);
    all.preview.addEventHandler(KeyEvent.KEY_PRESSED, this::previewKey);
    Widgets.onChange(this::arrange, place);
    Widgets.onChange(
        () -> {
          arrange();
          if (full.get()) {
            all.preview.lookup(".preview-viewport").requestFocus();
          } else if (monitoring.get()) {
            monitor().queue.requestFocus();
          } else if (all.browser.isDone()) {
            all.browser.join().focus();
          }
        },
        full,
        monitoring);
    arrange();
  }

  /** Returns the actions that give one of Monitor's panes the keyboard. */
  List<Action> focusActions() {
    return List.of(
        focus("Queue", "Alt+1", pane -> pane.queue),
        focus("Loaded", "Alt+2", pane -> pane.loaded),
        focus("Activity", "Alt+4", pane -> pane.activity));
  }

  private Action focus(String text, String key, Function<MonitorPane, Node> part) {
    return new Action(
            text,
            () -> {
              monitoring.set(true);
              part.apply(monitor()).requestFocus();
            })
        .key(key);
  }

  private MonitorPane monitor() {
    return (MonitorPane) make(Objects.requireNonNull(panes).monitor, this);
  }

  private Node make(Supplier<? extends Node> maker, Pane parent) {
    return made.computeIfAbsent(
        maker,
        key -> {
          Node pane = maker.get();
          parent.getChildren().add(pane);
          return pane;
        });
  }

  private void arrange() {
    Panes all = Objects.requireNonNull(panes);
    Node browse = getChildren().get(0);
    Node front =
        full.get()
            ? fullPlace
            : monitoring.get()
                ? monitor()
                : place.getValue().equals(Place.NOWHERE) ? make(all.welcome, this) : browse;
    Node list =
        place.getValue().equals(Place.PROBLEMS)
            ? make(all.problems, listPlace)
            : listPlace.getChildren().get(0);
    getChildren().forEach(child -> Widgets.show(child, child.equals(front)));
    listPlace
        .getChildren()
        .forEach(child -> child.setVisible(child.equals(list) && front.equals(browse)));
    browserShown.set(listPlace.getChildren().get(0).isVisible());
    Pane home = full.get() ? fullPlace : monitoring.get() ? monitor().previewPlace : previewPlace;
    if (!home.equals(all.preview.getParent())) {
      home.getChildren().add(all.preview);
    }
  }

  private void previewKey(KeyEvent event) {
    if (event.getCode() == KeyCode.ESCAPE && full.get()) {
      full.set(false);
      event.consume();
    } else if (event.getCode().isArrowKey() && !event.isAltDown() && !monitoring.get()) {
      selection.step(event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.UP ? -1 : 1);
      event.consume();
    }
  }
}
