package dev.backlot.ui.sidebar;

import dev.backlot.catalog.scan.FolderTree;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.library.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.DragEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import org.jspecify.annotations.Nullable;

/** The places. Choosing one lists it in the browser, and dropping assets on one marks them. */
final class PlaceTree extends TreeView<PlaceRow> {
  private static final PseudoClass HEADING = PseudoClass.getPseudoClass("heading");
  private static final PseudoClass AWAY = PseudoClass.getPseudoClass("away");
  private static final PseudoClass TARGET = PseudoClass.getPseudoClass("target");

  private final ObservableValue<Place> place;
  private final Shell shell;
  private boolean following;

  PlaceTree(PlacesViewModel model, ObservableValue<Place> place, Consumer<Place> go, Shell shell) {
    this.place = place;
    this.shell = shell;
    Widgets.named(this, "folders", "Library");
    setFixedCellSize(26);
    setCellFactory(tree -> new Cell());
    setShowRoot(false);
    Branch root = new Branch(PlaceRow.heading(""));
    root.getChildren();
    setRoot(root);
    model.rows.subscribe(rows -> follow(() -> root.show(rows)));
    place.addListener((property, before, after) -> follow(() -> {}));
    getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (property, before, item) -> {
              Place chosen = item == null ? null : item.getValue().place();
              if (chosen != null && !following) {
                go.accept(chosen);
              }
            });
  }

  /** Makes a change, and then selects the browser's place, or the nearest folder above it. */
  private void follow(Runnable change) {
    following = true;
    change.run();
    Place wanted = place.getValue();
    TreeItem<PlaceRow> found = null;
    for (TreeItem<PlaceRow> item = leadingTo(wanted, getRoot());
        item != null;
        item = wanted.equals(item.getValue().place()) ? null : leadingTo(wanted, item)) {
      if (found != null && !wanted.equals(selectedPlace())) {
        found.setExpanded(true);
      }
      found = item;
    }
    if (found == null) {
      getSelectionModel().clearSelection();
    } else if (found != getSelectionModel().getSelectedItem()) {
      found.setExpanded(found.isExpanded() || found.getParent() == getRoot());
      getSelectionModel().select(found);
    }
    following = false;
  }

  private @Nullable Place selectedPlace() {
    TreeItem<PlaceRow> item = getSelectionModel().getSelectedItem();
    return item == null ? null : item.getValue().place();
  }

  private static @Nullable TreeItem<PlaceRow> leadingTo(Place wanted, TreeItem<PlaceRow> parent) {
    for (TreeItem<PlaceRow> child : parent.getChildren()) {
      Place own = child.getValue().place();
      if (own != null
          && own.kind() == wanted.kind()
          && own.name().equals(wanted.name())
          && (own.below().isEmpty() || (wanted.below() + "/").startsWith(own.below() + "/"))) {
        return child;
      }
    }
    return null;
  }

  /** Makes its children when it is first opened, and keeps them, open or shut, through updates. */
  private static final class Branch extends TreeItem<PlaceRow> {
    private boolean filled;

    Branch(PlaceRow row) {
      super(row);
    }

    @Override
    public boolean isLeaf() {
      FolderTree folder = getValue().folder();
      return getParent() != null && (folder == null || folder.children().isEmpty());
    }

    @Override
    public ObservableList<TreeItem<PlaceRow>> getChildren() {
      if (!filled) {
        filled = true;
        show(getValue().children());
      }
      return super.getChildren();
    }

    void show(List<PlaceRow> rows) {
      Map<Object, Branch> known = new HashMap<>();
      super.getChildren().forEach(child -> known.put(child.getValue().key(), (Branch) child));
      List<TreeItem<PlaceRow>> children = new ArrayList<>();
      for (PlaceRow row : rows) {
        Branch branch = known.computeIfAbsent(row.key(), key -> new Branch(row));
        if (!branch.getValue().equals(row)) {
          branch.setValue(row);
          if (branch.filled || branch.isExpanded()) {
            branch.filled = true;
            branch.show(row.children());
          }
        }
        children.add(branch);
      }
      if (!children.equals(super.getChildren())) {
        super.getChildren().setAll(children);
      }
    }
  }

  private final class Cell extends TreeCell<PlaceRow> {
    private final Line line = new Line();

    Cell() {
      // With no width of its own, a long name is cut short and the tree never scrolls sideways.
      setPrefWidth(0);
      Widgets.tip(
          this,
          () ->
              shown()
                  .map(
                      own ->
                          own.root().map(root -> root.resolve(own.below()).toString()).orElse(""))
                  .orElse(""));
      addEventFilter(
          MouseEvent.MOUSE_PRESSED,
          event -> {
            if (shown().isEmpty()) {
              event.consume();
            }
          });
      setOnDragEntered(event -> pseudoClassStateChanged(TARGET, target(event).isPresent()));
      setOnDragExited(event -> pseudoClassStateChanged(TARGET, false));
      setOnDragOver(
          event -> target(event).ifPresent(own -> event.acceptTransferModes(TransferMode.COPY)));
      setOnDragDropped(
          event ->
              target(event)
                  .ifPresent(
                      own -> {
                        shell.markSelection(own);
                        event.setDropCompleted(true);
                        event.consume();
                      }));
    }

    private Optional<Place> shown() {
      return Optional.ofNullable(getItem()).map(PlaceRow::place);
    }

    private Optional<Place> target(DragEvent event) {
      return shown().filter(own -> SelectionDrag.is(event) && own.takesAssets());
    }

    @Override
    protected void updateItem(@Nullable PlaceRow row, boolean empty) {
      super.updateItem(row, empty);
      boolean heading = row != null && row.place() == null;
      pseudoClassStateChanged(HEADING, heading);
      pseudoClassStateChanged(AWAY, row != null && row.away());
      setText(heading && row != null ? row.name() : null);
      setGraphic(row == null || heading ? null : line.show(row.icon(), row.name(), row.figure()));
      setAccessibleText(row == null ? "" : row.name());
    }

    @Override
    protected void layoutChildren() {
      super.layoutChildren();
      line.resize(
          Math.max(0, getWidth() - line.getLayoutX() - snappedRightInset()), line.getHeight());
    }
  }
}
