package dev.backlot.ui.browser;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Measures;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Order;
import dev.backlot.ui.common.RowTable;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Units;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.stored.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TableColumn;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The grid or the table, over a line that says how many assets there are. */
public final class BrowserPane extends BorderPane {
  private final BrowserViewModel model;
  private final Action openFolder;
  private final Shell shell;
  private final TileGrid grid;
  private final RowTable<CatalogEntry> table;
  private final StackPane empty = new StackPane();
  private final Label mistake = Widgets.paragraph("", "banner");
  private final Label summary = Widgets.label("", "muted");

  public BrowserPane(BrowserViewModel model, Action openFolder, ContextMenu menu, Shell shell) {
    this.shell = shell;
    this.model = model;
    this.openFolder = openFolder;
    grid = new TileGrid(model);
    table = newTable();
    grid.visibleProperty().bind(model.tableViewProperty().not());
    model.tableViewProperty().addListener(change -> switchView());
    model.resultsProperty().addListener(change -> table.setRows(model.resultsProperty().get()));
    model.resultsProperty().addListener(change -> showSummary());
    model.summaryProperty().addListener(change -> showSummary());
    model.onRefresh(table::repaint);
    model.onScopeChange(() -> table.scrollTo(0));

    StackPane center = new StackPane(grid, empty);
    center.setMinSize(0, 0);
    center.addEventHandler(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
    center.addEventHandler(
        ContextMenuEvent.CONTEXT_MENU_REQUESTED,
        event -> menu.show(center, event.getScreenX(), event.getScreenY()));
    mistake.setMaxWidth(Double.MAX_VALUE);
    setTop(mistake);
    setCenter(center);
    setBottom(footer());
    setMinWidth(180);
    switchView();
    showSummary();
  }

  /**
   * Returns a command for each column, which sorts grid and table by it: up, then down, then not.
   */
  public List<Action> sortActions() {
    return table.getColumns().stream()
        .map(column -> new Action(column.getText(), Feather.BAR_CHART, () -> sortBy(column)))
        .toList();
  }

  private void sortBy(TableColumn<CatalogEntry, ?> column) {
    if (!table.getSortOrder().contains(column)) {
      column.setSortType(TableColumn.SortType.ASCENDING);
      table.getSortOrder().setAll(List.of(column));
    } else if (column.getSortType() == TableColumn.SortType.ASCENDING) {
      column.setSortType(TableColumn.SortType.DESCENDING);
    } else {
      table.getSortOrder().clear();
    }
  }

  /** Gives the keyboard to the grid or the table. */
  public void focus() {
    (model.tableViewProperty().get() ? table : grid).requestFocus();
  }

  private void switchView() {
    boolean focused = grid.isFocused() || table.isFocused();
    List<Node> layers = ((StackPane) getCenter()).getChildren();
    layers.remove(table);
    if (model.tableViewProperty().get()) {
      layers.add(1, table);
      table.scrollTo(Math.max(0, model.selection().leadIndex() - 3));
      model.inView(List.of(), 0);
    }
    if (focused) {
      focus();
    }
  }

  private RowTable<CatalogEntry> newTable() {
    RowTable<CatalogEntry> rows = new RowTable<>("table", "Assets", model.selection());
    rows.setPlaceholder(new Label());
    rows.mark("failed", BrowserViewModel::hasFailed);
    rows.text("Name", 200, CatalogEntry::name)
        .styled("subject")
        .sorts(Order.by(CatalogEntry.BY_NAME), model::sortBy);
    RowTable<CatalogEntry>.Column folder =
        rows.text("Folder", 90, CatalogEntry::folder)
            .styled("subject")
            .sorts(Order.byKey(CatalogEntry::folder), model::sortBy);
    model.resultsProperty().addListener(change -> folder.setShown(model.hasSubfolders()));
    rows.text("Type", 60, entry -> entry.kind().label())
        .fixed()
        .sorts(Order.byKey(CatalogEntry::kind), model::sortBy);
    rows.number("File", 66, entry -> Units.bytes(entry.file().bytes()))
        .sorts(Order.byKey(entry -> entry.file().bytes()), model::sortBy);
    rows.number(
            "Tris, pixels",
            96,
            entry -> BrowserViewModel.hasFailed(entry) ? "" : Headline.of(entry))
        .sorts(Order.byKey(BrowserPane::weight), model::sortBy);
    rows.number("Memory", 68, entry -> unlessZero(model.row(entry).memoryBytes(), Units::bytes))
        .sorts(Order.byKey(entry -> model.row(entry).memoryBytes()), model::sortBy);
    rows.text("State", 72, entry -> model.row(entry).state())
        .fixed()
        .styled("state")
        .sorts(Order.byKey(entry -> model.row(entry).state()), model::sortBy);
    rows.number("Refs", 44, entry -> unlessZero(model.row(entry).references(), Units::count))
        .sorts(Order.byKey(entry -> model.row(entry).references()), model::sortBy);
    return rows;
  }

  /** Puts models above textures, so that each kind is compared only with its own. */
  private static long weight(CatalogEntry entry) {
    OptionalLong triangles = Measures.triangles(entry);
    return triangles.isPresent()
        ? Long.MAX_VALUE / 2 + triangles.getAsLong()
        : Measures.pixels(entry).orElse(-1);
  }

  private static String unlessZero(long number, LongFunction<String> words) {
    return number == 0 ? "" : words.apply(number);
  }

  private HBox footer() {
    Slider size = new Slider(Setting.SMALLEST_TILE, Setting.LARGEST_TILE, 0);
    Widgets.named(Widgets.styled(size, "small"), "tile-size", "Tile size");
    Widgets.tip(size, size::getAccessibleText);
    size.setPrefWidth(90);
    size.setMinWidth(60);
    size.setBlockIncrement(16);
    size.valueProperty().bindBidirectional(model.tileSizeProperty());
    size.visibleProperty().bind(grid.visibleProperty());
    Label selected = Widgets.label("", "muted");
    selected.setMinWidth(USE_PREF_SIZE);
    selected
        .textProperty()
        .bind(
            model
                .selection()
                .sizeProperty()
                .map(n -> n.intValue() > 1 ? Units.count(n.intValue()) + " selected" : ""));
    summary.setId("summary");
    Widgets.tip(summary, summary::getText);
    return Widgets.styled(new HBox(summary, Widgets.spring(), selected, size), "browser-footer");
  }

  private void showSummary() {
    BrowserViewModel.Summary now = model.summaryProperty().get();
    summary.setText(now.text());
    mistake.setText(now.mistake());
    Widgets.show(mistake, !now.mistake().isEmpty());
    boolean caution = now.progress() == BrowserViewModel.Progress.PARTIAL;
    summary.getStyleClass().setAll("label", caution ? "caution" : "muted");
    boolean nothing = model.resultsProperty().get().isEmpty();
    empty.setVisible(nothing);
    empty.getChildren().setAll(nothing ? List.of(emptyState(now.progress())) : List.of());
  }

  private VBox emptyState(BrowserViewModel.Progress progress) {
    if (progress == BrowserViewModel.Progress.SCANNING) {
      return Widgets.emptyState(Feather.LOADER, "Looking for assets", "");
    } else if (!model.searchProperty().get().isBlank()) {
      return Widgets.emptyState(
          Feather.SEARCH,
          "Nothing matches",
          "Try part of a name, *.glb, type:texture, tris>50k or is:failed.");
    }
    VBox state =
        progress == BrowserViewModel.Progress.NO_FOLDER
            ? Widgets.emptyState(
                Feather.FOLDER, "No folder is open", "Open one, or drop it on this window.")
            : Widgets.emptyState(
                Feather.FOLDER,
                "No models or textures here",
                "Files that you add will show at once.");
    state.getChildren().add(openFolder.button("Open folder"));
    for (Path folder : model.recentFolders()) {
      Hyperlink link = new Hyperlink(folder.toString());
      link.setOnAction(event -> shell.reveal(folder));
      state.getChildren().add(link);
    }
    return state;
  }
}
