package dev.backlot.ui.sidebar;

import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.scan.FolderTree;
import dev.backlot.ui.common.Units;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.OpenFolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.StringProperty;
import javafx.collections.ObservableList;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The subfolders that hold assets. Choosing one narrows the browser to it. */
final class FolderTreeView extends TreeView<FolderTree> {
  private final StringProperty scope;
  private @Nullable Catalog catalog;
  private boolean following;

  FolderTreeView(OpenFolder opened, StringProperty scope) {
    this.scope = scope;
    Widgets.named(this, "folders", "Folders");
    setFixedCellSize(26);
    setCellFactory(tree -> new Cell());
    opened.changed().listen(() -> opened.catalog().ifPresent(this::follow));
    scope.addListener((property, before, after) -> selectScope());
    getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (property, before, item) -> {
              if (item != null && !following) {
                scope.set(item.getValue().path());
              }
            });
  }

  private void follow(Catalog open) {
    FolderTree tree = open.contents().tree();
    if (open == catalog && getRoot().getValue().equals(tree)) {
      return;
    }
    following = true;
    if (open != catalog) {
      catalog = open;
      setRoot(new Branch(tree));
      getRoot().setExpanded(true);
    }
    ((Branch) getRoot()).update(tree);
    following = false;
    selectScope();
  }

  /** Selects the scope's folder, or the nearest above it if it has gone. */
  private void selectScope() {
    TreeItem<FolderTree> item = getRoot();
    if (item == null) {
      return;
    }
    for (String name : scope.get().split("/", -1)) {
      TreeItem<FolderTree> parent = item;
      item =
          parent.getChildren().stream()
              .filter(child -> child.getValue().name().equals(name))
              .findFirst()
              .orElse(parent);
      if (item == parent) {
        break;
      }
      parent.setExpanded(true);
    }
    getSelectionModel().select(item);
    scope.set(item.getValue().path());
  }

  /** Makes its children when it is first opened, and keeps them, open or shut, through updates. */
  private static final class Branch extends TreeItem<FolderTree> {
    private boolean filled;

    Branch(FolderTree folder) {
      super(folder);
    }

    @Override
    public boolean isLeaf() {
      return getValue().children().isEmpty();
    }

    @Override
    public ObservableList<TreeItem<FolderTree>> getChildren() {
      if (!filled) {
        filled = true;
        update(getValue());
      }
      return super.getChildren();
    }

    void update(FolderTree folder) {
      setValue(folder);
      if (!filled) {
        return;
      }
      Map<String, Branch> known = new HashMap<>();
      super.getChildren().forEach(child -> known.put(child.getValue().name(), (Branch) child));
      List<TreeItem<FolderTree>> children = new ArrayList<>();
      for (FolderTree child : folder.children()) {
        Branch branch = known.computeIfAbsent(child.name(), name -> new Branch(child));
        if (!branch.getValue().equals(child)) {
          branch.update(child);
        }
        children.add(branch);
      }
      if (!children.equals(super.getChildren())) {
        super.getChildren().setAll(children);
      }
    }
  }

  private static final class Cell extends TreeCell<FolderTree> {
    private final Line line = new Line();

    Cell() {
      // With no width of its own, a long name is cut short and the tree never scrolls sideways.
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable FolderTree folder, boolean empty) {
      super.updateItem(folder, empty);
      setGraphic(
          folder == null
              ? null
              : line.show(Feather.FOLDER, folder.name(), Units.count(folder.assets())));
      setAccessibleText(folder == null ? "" : folder.name());
    }

    @Override
    protected void layoutChildren() {
      super.layoutChildren();
      line.resize(
          Math.max(0, getWidth() - line.getLayoutX() - snappedRightInset()), line.getHeight());
    }
  }
}
