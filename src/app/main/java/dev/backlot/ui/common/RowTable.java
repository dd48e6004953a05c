package dev.backlot.ui.common;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.collections.ObservableListBase;
import javafx.css.PseudoClass;
import javafx.scene.Parent;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableColumn.SortType;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/**
 * A table over a list that is replaced whole and often, and whose rows change by themselves. Cells
 * read their row when told to {@link #repaint}, so the cost is that of the rows on screen.
 */
public final class RowTable<R> extends TableView<R> {
  private static final double ROW_HEIGHT = 24;
  private static final int SHORT_TEXT = 12;
  private static final int MOST_REMOVED = 2000;

  private final Selection<R> selection;
  private Rows rows = new Rows();
  private final List<Runnable> painters = new ArrayList<>();
  private final Map<PseudoClass, Predicate<R>> marks = new HashMap<>();
  private final Map<TableColumn<R, ?>, Consumer<Optional<SortType>>> sorters = new HashMap<>();
  private Consumer<R> open = row -> {};

  public RowTable(String id, String accessibleName, Selection<R> selection) {
    this.selection = selection;
    Widgets.named(this, id, accessibleName);
    setSelectionModel(null);
    setItems(rows);
    setFixedCellSize(ROW_HEIGHT);
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    setSortPolicy(table -> true);
    setOnSort(event -> sortByFirstColumn());
    setRowFactory(table -> newRow());
    addEventFilter(KeyEvent.KEY_PRESSED, this::key);
    selection.onChange(change -> repaintAndReveal());
    selection.onMove(this::repaint);
  }

  /** Shows other rows. Their owner keeps the selection in step. */
  public void setRows(List<R> next) {
    if (rows.size() - next.size() > MOST_REMOVED) {
      // JavaFX copies removed rows one by one, and takes a new list at no cost.
      rows = new Rows();
      rows.replace(next);
      List<TableColumn<R, ?>> order = List.copyOf(getSortOrder());
      setOnSort(null);
      setItems(rows);
      getSortOrder().setAll(order);
      setOnSort(event -> sortByFirstColumn());
    } else {
      rows.replace(next);
    }
    repaint();
  }

  public void repaint() {
    painters.forEach(Runnable::run);
  }

  /** Returns the rows that are on screen. */
  public List<R> inView() {
    return flow()
        .filter(flow -> flow.getFirstVisibleCell() != null && flow.getLastVisibleCell() != null)
        .map(
            flow -> {
              int end = Math.min(rows.size(), flow.getLastVisibleCell().getIndex() + 1);
              return rows.list.subList(Math.min(end, flow.getFirstVisibleCell().getIndex()), end);
            })
        .orElse(List.of());
  }

  /** Gives the rows that pass a test a pseudo-class, for the stylesheet. */
  public void mark(String pseudoClass, Predicate<R> test) {
    marks.put(PseudoClass.getPseudoClass(pseudoClass), test);
  }

  /** Sets what a double click or Enter does. */
  public void onOpen(Consumer<R> action) {
    open = action;
  }

  /** Adds a column of text, which a tooltip shows whole. */
  public Column text(String title, double width, Function<R, String> text) {
    return add(
        title,
        width,
        cell -> {
          Widgets.tip(cell, () -> cell.getText().length() < SHORT_TEXT ? "" : cell.getText());
          return row -> cell.setText(row.map(text).orElse(""));
        });
  }

  /** Adds a column of figures, aligned right, that keeps its width. */
  public Column number(String title, double width, Function<R, String> text) {
    return add(title, width, cell -> row -> cell.setText(row.map(text).orElse("")))
        .styled("number")
        .fixed();
  }

  /** Adds a column of progress bars; a row with no value has no bar. */
  public Column bar(String title, double width, Function<R, Optional<Double>> progress) {
    return add(
        title,
        width,
        cell -> {
          ProgressBar bar = new ProgressBar(0);
          bar.setMaxWidth(Double.MAX_VALUE);
          bar.setPrefWidth(4000);
          bar.setAccessibleText(title);
          return row -> {
            Optional<Double> value = row.flatMap(progress);
            bar.setProgress(value.orElse(0.0));
            cell.setGraphic(value.isPresent() ? bar : null);
          };
        });
  }

  private Column add(
      String title, double width, Function<TableCell<R, R>, Consumer<Optional<R>>> painter) {
    TableColumn<R, R> column = new TableColumn<>(title);
    column.setPrefWidth(width);
    column.setMinWidth(Math.min(width, 70));
    column.setSortable(false);
    column.setReorderable(false);
    // A scroll bar that appears resizes the columns in mid-layout, and the headings miss that.
    column.widthProperty().addListener(change -> Platform.runLater(this::layOutHeadings));
    column.setCellFactory(
        unused -> {
          TableCell<R, R> cell = new TableCell<>();
          follow(cell, painter.apply(cell));
          return cell;
        });
    getColumns().add(column);
    return new Column(column);
  }

  private void layOutHeadings() {
    if (lookup(".nested-column-header") instanceof Parent headings) {
      headings.requestLayout();
    }
  }

  private TableRow<R> newRow() {
    TableRow<R> line = new TableRow<>();
    PseudoClass chosen = PseudoClass.getPseudoClass("chosen");
    follow(
        line,
        row -> {
          line.pseudoClassStateChanged(
              chosen, row.isPresent() && selection.contains(line.getIndex()));
          marks.forEach(
              (mark, test) -> line.pseudoClassStateChanged(mark, row.filter(test).isPresent()));
        });
    line.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> press(event, line.getIndex()));
    line.addEventFilter(
        MouseEvent.MOUSE_CLICKED, event -> SelectionInput.click(event, line.getIndex(), selection));
    return line;
  }

  private void follow(IndexedCell<?> cell, Consumer<Optional<R>> paint) {
    Runnable painter = () -> paint.accept(rowAt(cell.getIndex()));
    cell.indexProperty().addListener(index -> painter.run());
    painters.add(painter);
  }

  private Optional<R> rowAt(int index) {
    return index >= 0 && index < rows.size() ? Optional.of(rows.get(index)) : Optional.empty();
  }

  private void press(MouseEvent event, int index) {
    requestFocus();
    rowAt(index)
        .ifPresent(
            row -> {
              SelectionInput.press(event, index, selection);
              if (event.getClickCount() == 2 && event.getButton() == MouseButton.PRIMARY) {
                open.accept(row);
              }
            });
  }

  private void key(KeyEvent event) {
    if (event.getCode() == KeyCode.ENTER) {
      selection.lead().ifPresent(open);
      event.consume();
    } else {
      SelectionInput.key(event, 1, Math.max(1, inView().size() - 1), selection);
    }
  }

  private void sortByFirstColumn() {
    Optional<TableColumn<R, ?>> first = getSortOrder().stream().findFirst();
    first
        .map(sorters::get)
        .or(() -> sorters.values().stream().findAny())
        .ifPresent(sorter -> sorter.accept(first.map(TableColumn::getSortType)));
  }

  private void repaintAndReveal() {
    repaint();
    selection.lead().ifPresent(lead -> setAccessibleHelp(lead.toString()));
    if (selection.leadIndex() >= 0) {
      // The rows may have changed in this same pulse, and the flow counts them only when laid out.
      layout();
      flow().ifPresent(flow -> flow.scrollTo(selection.leadIndex()));
    }
  }

  private Optional<VirtualFlow<?>> flow() {
    return lookup(".virtual-flow") instanceof VirtualFlow<?> flow
        ? Optional.of(flow)
        : Optional.empty();
  }

  /** Further choices for a column that has been added. */
  public final class Column {
    private final TableColumn<R, R> column;

    private Column(TableColumn<R, R> column) {
      this.column = column;
    }

    /** Lets a click on the heading ask for this order, its reverse, or none. */
    public <S> Column sorts(Order<S> order, Consumer<Optional<Order<S>>> apply) {
      column.setSortable(true);
      sorters.put(
          column,
          way ->
              apply.accept(way.map(type -> type == SortType.ASCENDING ? order : order.reversed())));
      return this;
    }

    public Column styled(String styleClass) {
      column.getStyleClass().add(styleClass);
      return this;
    }

    public void setShown(boolean shown) {
      column.setVisible(shown);
    }

    /** Leaves spare room to the other columns. */
    public Column fixed() {
      column.setMinWidth(column.getPrefWidth());
      column.setMaxWidth(column.getPrefWidth() * 1.25);
      return this;
    }
  }

  /** Reports only changes of its length: cells find their rows by index. */
  private final class Rows extends ObservableListBase<R> {
    private List<R> list = List.of();

    void replace(List<R> next) {
      List<R> before = list;
      list = next;
      if (next.size() != before.size()) {
        beginChange();
        if (next.size() > before.size()) {
          nextAdd(before.size(), next.size());
        } else {
          nextRemove(
              next.size(),
              Collections.unmodifiableList(before.subList(next.size(), before.size())));
        }
        endChange();
      }
    }

    @Override
    public R get(int index) {
      return list.get(index);
    }

    @Override
    public int size() {
      return list.size();
    }
  }
}
