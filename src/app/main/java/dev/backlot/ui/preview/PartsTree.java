package dev.backlot.ui.preview;

import dev.backlot.format.pose.PartId;
import dev.backlot.ui.common.Widgets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Each model's nodes, and the materials of those with several. Rows are made as they are opened.
 */
final class PartsTree extends TreeView<Parts.Ref> {
  private static final PseudoClass HIDDEN = PseudoClass.getPseudoClass("hidden");

  /** A longer list waits until the user opens it. */
  private static final int OPEN_ROWS = 1000;

  private final Parts parts;
  private boolean syncing;

  PartsTree(Parts parts) {
    this.parts = parts;
    setAccessibleText("Parts");
    setShowRoot(false);
    setCellFactory(tree -> new Cell());
    parts.outlines.subscribe(outlines -> sync(() -> rebuild(outlines)));
    parts.selected.addListener((property, old, ref) -> sync(() -> reveal(ref)));
    parts.hidden.subscribe(this::refresh);
    parts.meshes.subscribe(meshes -> refresh());
    getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (property, old, row) ->
                sync(() -> parts.selected.set(row == null ? null : row.getValue())));
    setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            parts.selected.set(null);
          }
        });
  }

  /** Keeps a change on one side from coming back from the other. */
  private void sync(Runnable change) {
    if (!syncing) {
      syncing = true;
      try {
        change.run();
      } finally {
        syncing = false;
      }
    }
  }

  private void rebuild(List<Parts.Outline> outlines) {
    TreeItem<Parts.Ref> root = new TreeItem<>();
    for (Parts.Outline outline : outlines) {
      Map<Integer, List<Integer>> children = new HashMap<>();
      for (int node = 0; node < outline.nodes().size(); node++) {
        children
            .computeIfAbsent(outline.nodes().get(node).parent(), key -> new ArrayList<>())
            .add(node);
      }
      root.getChildren().add(new Row(outline, children, null));
    }
    // A chain of only children is opened, as it would take a click a link to reach anything.
    TreeItem<Parts.Ref> open = root;
    for (int depth = 0; depth < 6 && open.getChildren().size() == 1; depth++) {
      open = open.getChildren().get(0);
      if (((Row) open).below.size() > OPEN_ROWS) {
        break;
      }
      open.setExpanded(true);
    }
    setRoot(root);
    reveal(parts.selected.get());
  }

  private void reveal(Parts.@Nullable Ref picked) {
    getSelectionModel().clearSelection();
    for (TreeItem<Parts.Ref> model : getRoot().getChildren()) {
      if (picked != null && model.getValue().model().equals(picked.model())) {
        TreeItem<Parts.Ref> row = model;
        for (PartId step : ((Row) model).pathTo(parts.listed(picked).part())) {
          row.setExpanded(true);
          row =
              row.getChildren().stream()
                  .filter(child -> step.equals(child.getValue().part()))
                  .findFirst()
                  .orElse(row);
        }
        getSelectionModel().select(row);
        scrollTo(Math.max(0, getRow(row) - 2));
      }
    }
  }

  private static final class Row extends TreeItem<Parts.Ref> {
    private final Parts.Outline outline;
    private final Map<Integer, List<Integer>> children;
    private final List<PartId> below = new ArrayList<>();
    private final String name;
    private boolean filled;

    Row(Parts.Outline outline, Map<Integer, List<Integer>> children, @Nullable PartId part) {
      super(new Parts.Ref(outline.path(), part));
      this.outline = outline;
      this.children = children;
      int node = part == null ? -1 : part.node();
      List<String> materials = part == null ? List.of() : outline.materialsOf(node);
      if (part != null && part.primitive() >= 0) {
        name = or(materials.get(part.primitive()), "Material " + (part.primitive() + 1));
        return;
      }
      name =
          part == null
              ? String.valueOf(outline.path().getFileName())
              : or(outline.nodes().get(node).name(), "Node " + (node + 1));
      for (int i = 0; materials.size() > 1 && i < materials.size(); i++) {
        below.add(new PartId(node, i));
      }
      children.getOrDefault(node, List.of()).forEach(child -> below.add(PartId.whole(child)));
    }

    private static String or(String name, String otherwise) {
      return name.isBlank() ? otherwise : name;
    }

    Deque<PartId> pathTo(@Nullable PartId part) {
      Deque<PartId> path = new ArrayDeque<>();
      if (part != null && part.primitive() >= 0) {
        path.push(part);
      }
      for (int node = part == null ? -1 : part.node();
          node >= 0;
          node = outline.nodes().get(node).parent()) {
        path.push(PartId.whole(node));
      }
      return path;
    }

    @Override
    public boolean isLeaf() {
      return below.isEmpty();
    }

    @Override
    public ObservableList<TreeItem<Parts.Ref>> getChildren() {
      if (!filled) {
        filled = true;
        super.getChildren().setAll(below.stream().map(p -> new Row(outline, children, p)).toList());
      }
      return super.getChildren();
    }
  }

  private final class Cell extends TreeCell<Parts.Ref> {
    private final FontIcon icon = new FontIcon();
    private final Label eye = Widgets.described(new Label("", icon), "Hide or show (H)");

    private final Label name = new Label();
    private final Label remark = Widgets.label("", "figure");
    private final HBox line = new HBox(6, eye, name, remark);

    Cell() {
      line.setAlignment(Pos.CENTER_LEFT);
      eye.getStyleClass().add("eye");
      eye.addEventFilter(
          MouseEvent.ANY,
          event -> {
            if (event.getEventType() == MouseEvent.MOUSE_PRESSED) {
              parts.toggleHidden(getItem());
              event.consume();
            } else if (event.getEventType() == MouseEvent.MOUSE_RELEASED) {
              event.consume();
            }
          });
    }

    @Override
    protected void updateItem(Parts.@Nullable Ref ref, boolean empty) {
      super.updateItem(ref, empty);
      boolean hidden = false;
      for (TreeItem<Parts.Ref> row = getTreeItem(); row != null; row = row.getParent()) {
        hidden |= parts.hidden.contains(row.getValue());
      }
      pseudoClassStateChanged(HIDDEN, hidden);
      icon.setIconCode(parts.hidden.contains(ref) ? Feather.EYE_OFF : Feather.EYE);
      name.setText(!empty && getTreeItem() instanceof Row row ? row.name : "");
      remark.setText(ref == null ? "" : parts.remark(ref));
      setAccessibleText(name.getText());
      setGraphic(empty ? null : line);
    }
  }
}
