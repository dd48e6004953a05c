package dev.backlot.ui.review;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.backlot.diff.Change;
import dev.backlot.ui.common.Widgets;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;

/** Lists what differs between the two compared assets. */
final class ChangeTable extends TableView<Change> {
  private static final int ROW = 22;
  private static final int MOST_ROWS = 4;

  ChangeTable(Comparison comparison) {
    Widgets.named(
        Widgets.styled(this, Styles.DENSE, Tweaks.EDGE_TO_EDGE, "changes"),
        "changes",
        "What differs");
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    setFixedCellSize(ROW);
    setMinHeight(USE_PREF_SIZE);
    add(new SimpleStringProperty("What differs"), Change::title);
    add(
        comparison.pair.map(pair -> Objects.requireNonNull(pair).labelBefore()),
        change -> change.before().words());
    add(
        comparison.pair.map(pair -> Objects.requireNonNull(pair).labelAfter()),
        change -> change.after().words());
    Label empty = new Label();
    setPlaceholder(empty);
    comparison.changes.subscribe(
        changes -> {
          getItems().setAll(changes == null ? List.of() : changes);
          empty.setText(changes == null ? "Comparing…" : "They are the same.");
        });
    // Its height does not follow its rows, or each answer would change the pictures' size.
    setPrefHeight(ROW * (MOST_ROWS + 1) + 4);
  }

  private void add(ObservableValue<String> title, Function<Change, String> text) {
    TableColumn<Change, String> column = new TableColumn<>();
    column.textProperty().bind(title);
    column.setCellValueFactory(row -> new SimpleStringProperty(text.apply(row.getValue())));
    column.setSortable(false);
    column.setReorderable(false);
    getColumns().add(column);
  }
}
