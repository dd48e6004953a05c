package dev.backlot.ui.browser;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Order;
import dev.backlot.ui.common.RowTable;
import dev.backlot.ui.common.SelectionDrag;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SortEvent;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;

/** The listed assets as a table. Its sort is the grid's too. */
final class AssetTable {
  final RowTable<CatalogEntry> rows;
  private final TilesViewModel tiles;

  AssetTable(TilesViewModel tiles, SelectionDrag drag) {
    this.tiles = tiles;
    BrowserViewModel model = tiles.browser;
    rows = new RowTable<>("table", "Assets", model.selection());
    rows.setPlaceholder(new Label());
    rows.mark("failed", BrowserViewModel::hasFailed);
    rows.mark("over-budget", entry -> !tiles.budgetsBrokenBy(entry).isEmpty());
    rows.text("Name", 200, entry -> (tiles.marks(entry).favourite() ? "★ " : "") + entry.name())
        .styled("subject")
        .sorts(Order.by(CatalogEntry.BY_NAME), model::sortBy);
    rows.mark("first-guess", entry -> entry.equals(model.firstGuess()));
    RowTable<CatalogEntry>.Column why = rows.text("Guess", 130, model::why).styled("guess");
    why.setShown(false);
    model
        .answersProperty()
        .addListener(change -> why.setShown(model.summaryProperty().get().guesses() > 0));
    // Those searches have an order that says something.
    model
        .searchProperty()
        .subscribe(
            (before, now) -> {
              if (Stream.of("like:", "is:lookalike")
                  .anyMatch(term -> now.contains(term) && !before.contains(term))) {
                rows.getSortOrder().clear();
              }
            });
    RowTable<CatalogEntry>.Column folder =
        rows.text("Folder", 90, tiles::folder)
            .styled("subject")
            .sorts(Order.byKey(CatalogEntry::folderInLibrary), model::sortBy);
    rows.text(
            "Type",
            60,
            entry -> tiles.formats(entry).isEmpty() ? entry.kind().label() : tiles.formats(entry))
        .sorts(Order.byKey(CatalogEntry::kind), model::sortBy);
    for (Field measure : Field.measures()) {
      RowTable<CatalogEntry>.Column column =
          rows.number(
                  measure.title(),
                  measure == Field.MAP ? 92 : 74,
                  entry -> measure.words(entry.description()))
              .sorts(Order.byKey(entry -> measure.number(entry.description())), model::sortBy);
      tiles.columns.subscribe(terms -> column.setShown(terms.contains(measure.term())));
      if (measure == Field.TRIANGLES) {
        RowTable<CatalogEntry>.Column pixels =
            rows.number(
                    "Pixels",
                    96,
                    entry -> Field.WIDTH.of(entry.description()) != null ? Headline.of(entry) : "")
                .sorts(
                    Order.byKey(
                        entry ->
                            Field.WIDTH.number(entry.description())
                                * Math.abs(Field.HEIGHT.number(entry.description()))),
                    model::sortBy);
        model
            .resultsProperty()
            .when(tiles.tableViewProperty())
            .subscribe(
                listed ->
                    pixels.setShown(
                        listed.stream().anyMatch(entry -> entry.kind() == AssetKind.TEXTURE)));
      }
    }
    List<RowTable<CatalogEntry>.Column> ofLoader =
        List.of(
            rows.text("State", 72, entry -> model.row(entry).state())
                .fixed()
                .styled("state")
                .sorts(Order.byKey(entry -> model.row(entry).state()), model::sortBy),
            rows.number(
                    "Refs", 44, entry -> unlessZero(model.row(entry).references(), Units::count))
                .sorts(Order.byKey(entry -> model.row(entry).references()), model::sortBy));
    tiles
        .countsShownProperty()
        .subscribe(shown -> ofLoader.forEach(column -> column.setShown(shown)));

    model
        .resultsProperty()
        .addListener(
            (property, before, listed) -> {
              folder.setShown(model.hasSubfolders());
              rows.setRows(listed);
            });
    tiles.onRefresh(rows::repaint);
    model.onScopeChange(() -> rows.scrollTo(0));
    rows.setOnDragDetected(
        event -> {
          if (Stream.iterate((Node) event.getTarget(), Objects::nonNull, Node::getParent)
              .anyMatch(TableRow.class::isInstance)) {
            drag.start(rows, Optional.empty());
          }
        });
    drag.holdBackUntilReady(rows);
    rememberSort();
  }

  /** Returns an action for each column, which sorts by it: up, then down, then not. */
  List<Action> sortActions() {
    return rows.getColumns().stream()
        .filter(TableColumn::isSortable)
        .map(
            column ->
                new Action(
                    column.getText(),
                    () -> sortBy(column),
                    new SimpleBooleanProperty(rows.getSortOrder().contains(column))))
        .toList();
  }

  private void sortBy(TableColumn<CatalogEntry, ?> column) {
    if (!rows.getSortOrder().contains(column)) {
      column.setSortType(TableColumn.SortType.ASCENDING);
      rows.getSortOrder().setAll(List.of(column));
    } else if (column.getSortType() == TableColumn.SortType.ASCENDING) {
      column.setSortType(TableColumn.SortType.DESCENDING);
    } else {
      rows.getSortOrder().clear();
    }
  }

  private void rememberSort() {
    String stored = tiles.sort.get();
    rows.getColumns().stream()
        .filter(column -> stored.equals(column.getText()) || stored.equals("-" + column.getText()))
        .findAny()
        .ifPresent(
            column -> {
              column.setSortType(
                  stored.startsWith("-")
                      ? TableColumn.SortType.DESCENDING
                      : TableColumn.SortType.ASCENDING);
              rows.getSortOrder().add(column);
            });
    rows.addEventHandler(
        SortEvent.sortEvent(),
        event ->
            tiles.sort.set(
                rows.getSortOrder().stream()
                    .findFirst()
                    .map(
                        column ->
                            (column.getSortType() == TableColumn.SortType.ASCENDING ? "" : "-")
                                + column.getText())
                    .orElse("")));
  }

  private static String unlessZero(long number, LongFunction<String> words) {
    return number == 0 ? "" : words.apply(number);
  }
}
