package dev.backlot.ui.browser;

import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.library.Place;
import dev.backlot.workspace.stored.Setting;
import java.util.List;
import java.util.function.Supplier;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The grid or the table, over a line that says how many assets there are. */
public final class BrowserPane extends BorderPane {
  /** Rises from a tile whose "over budget" badge has been clicked, once it is selected. */
  public static final EventType<Event> OVER_BUDGET = new EventType<>("OVER_BUDGET");

  private final TilesViewModel tiles;
  private final BrowserViewModel model;
  private final TileGrid grid;
  private final AssetTable table;
  private final StackPane empty = new StackPane();
  private final Label mistake = Widgets.paragraph("", "banner");
  private final Label summary = Widgets.label("", "muted");
  private final Hyperlink wider = new Hyperlink("Search the library");

  public BrowserPane(TilesViewModel tiles, Supplier<List<Action>> menu, SelectionDrag drag) {
    this.tiles = tiles;
    this.model = tiles.browser;
    grid = new TileGrid(tiles, drag);
    table = new AssetTable(tiles, drag);
    grid.visibleProperty().bind(tiles.tableViewProperty().not().and(visibleProperty()));
    Widgets.onChange(() -> tiles.thumbnails.want(List.of(), 0), grid.visibleProperty());
    tiles.tableViewProperty().addListener(change -> switchView());
    model.resultsProperty().addListener(change -> showSummary());
    model.summaryProperty().addListener(change -> showSummary());

    StackPane center = new StackPane(grid, empty);
    center.setMinSize(0, 0);
    Menus.addContextMenu(center, menu);
    mistake.setMaxWidth(Double.MAX_VALUE);
    setTop(mistake);
    setCenter(center);
    setBottom(footer());
    setMinWidth(180);
    switchView();
    showSummary();
  }

  /** Returns the menu that sorts grid and table, and chooses the table's columns. */
  public Action sortMenu() {
    return Action.menu(
        "Sort",
        () ->
            Action.sections(
                table.sortActions(), List.of(Action.menu("Columns", tiles.columnActions()))));
  }

  /** Sets what Enter or a double click on an asset does. */
  public void onOpen(Runnable action) {
    table.rows.onOpen(entry -> action.run());
    grid.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER && model.selection().lead().isPresent()) {
            action.run();
          }
        });
    grid.addEventHandler(
        MouseEvent.MOUSE_CLICKED,
        event -> {
          if (event.getClickCount() == 2
              && event.getButton() == MouseButton.PRIMARY
              && !event.isShortcutDown()
              && grid.lead().filter(Node::isHover).isPresent()) {
            action.run();
          }
        });
  }

  /** Gives the keyboard to the grid or the table. */
  public void focus() {
    (tiles.tableViewProperty().get() ? table.rows : grid).requestFocus();
  }

  private void switchView() {
    boolean focused = grid.isFocused() || table.rows.isFocused();
    List<Node> layers = ((StackPane) getCenter()).getChildren();
    layers.remove(table.rows);
    if (tiles.tableViewProperty().get()) {
      layers.add(1, table.rows);
      table.rows.scrollTo(Math.max(0, model.selection().leadIndex() - 3));
    }
    if (focused) {
      focus();
    }
  }

  private HBox footer() {
    Slider size = new Slider(Setting.SMALLEST_TILE, Setting.LARGEST_TILE, 0);
    Widgets.named(Widgets.styled(size, "small"), "tile-size", "Tile size");
    Widgets.tip(size, size::getAccessibleText);
    size.setPrefWidth(90);
    size.setMinWidth(60);
    size.setBlockIncrement(16);
    size.valueProperty().bindBidirectional(tiles.tileSizeProperty());
    size.visibleProperty().bind(grid.visibleProperty());
    summary.setId("summary");
    Widgets.tip(summary, summary::getText);
    wider.setOnAction(event -> model.go(Place.EVERYTHING));
    return Widgets.styled(
        new HBox(
            summary,
            wider,
            Widgets.spring(),
            size,
            Menus.button(sortMenu()),
            Widgets.segments(
                Action.choice("Grid", tiles.tableViewProperty(), false),
                Action.choice("Table", tiles.tableViewProperty(), true))),
        "browser-footer");
  }

  private void showSummary() {
    Summary now = model.summaryProperty().get();
    summary.setText(now.text());
    mistake.setText(now.mistake());
    Widgets.show(mistake, !now.mistake().isEmpty());
    Widgets.show(wider, !model.searchProperty().get().isBlank() && model.canSearchWider());
    summary
        .getStyleClass()
        .setAll("label", now.progress() == Summary.Progress.PARTIAL ? "caution" : "muted");
    boolean nothing = model.resultsProperty().get().isEmpty();
    empty.setVisible(nothing);
    empty.getChildren().setAll(nothing ? List.of(emptyState(now.progress())) : List.of());
  }

  private VBox emptyState(Summary.Progress progress) {
    if (progress == Summary.Progress.SCANNING) {
      return Widgets.emptyState(Feather.LOADER, "Looking for assets", "");
    } else if (progress == Summary.Progress.AWAY) {
      return Widgets.emptyState(
          Feather.HARD_DRIVE,
          "It is not there now",
          "Its marks are kept, and it will show by itself when it is back. If it has moved, right-click it and choose Point at a new place.");
    } else if (model.whyUnreadable().isPresent()) {
      return Widgets.emptyState(
          Feather.ALERT_TRIANGLE, "It cannot be read", model.whyUnreadable().get());
    } else if (!model.searchProperty().get().isBlank()
        || model.placeProperty().get().kind() == Place.Kind.SEARCH) {
      return Widgets.emptyState(
          Feather.SEARCH,
          "Nothing matches",
          "Try other words, name:part, *.glb, colour:red, type:texture, tris>50k or is:failed.");
    } else if (model.placeProperty().get().mark().isPresent()) {
      return Widgets.emptyState(
          Feather.STAR,
          "Nothing here yet",
          "Drag assets onto it in the sidebar, or select them and use the Edit menu.");
    }
    return Widgets.emptyState(
        Feather.FOLDER,
        "No models or textures here",
        progress == Summary.Progress.NO_FOLDER ? "" : "Files that you add will show at once.");
  }
}
