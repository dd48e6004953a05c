package dev.backlot.ui.shell;

import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.stage.Screen;

/** The mouse, the search filters, and every shortcut as the menus have it. */
final class ShortcutList extends ScrollPane {
  ShortcutList(List<Action> menus) {
    GridPane left = column();
    heading(left, "Mouse and arrows");
    row(left, "Left drag", "Orbit");
    row(left, "Middle or right drag", "Pan; also Shift and left drag");
    row(left, "Wheel", "Zoom");
    row(left, "Click, double click", "Pick a part, set the pivot");
    row(left, "Arrows", "Next and previous asset");
    row(left, "Drop a file or folder", "Open it; on the sidebar, keep it");
    row(left, "Drag to the sidebar", "Favourite, tag or collect");
    row(left, "Shift+F10", "The context menu");
    heading(left, "Search");
    row(left, "wooden chairs  colour:red", "Words; what looks so");
    row(left, "like:cart.obj  is:lookalike", "Similar assets; twins");
    row(left, "name:crate  *.glb  props/", "Name, wildcard, folder");
    row(left, "\"old cart\"  -lod", "A phrase; anything but");
    row(left, "(oak OR pine) tree", "Either one");
    row(left, "tag:hero  in:village", "Tag; collection");
    row(left, "note:todo  is:favourite", "Your other marks");
    row(left, "modified<7d", "Also h, w, mo, y, or a date");
    row(left, "type:model  ext:png", "Model or texture; extension");
    row(left, "tris>50k  size<2mb", "Also verts, width and height");
    row(left, "memory>20mb  map>2k", "With textures; the largest");
    row(left, "bones>60  metres<2", "Also materials, parts, clips, density");
    row(left, "is:guessed  is:npot", "Also nouv, overlapping, offfloor");
    row(left, "is:failed  is:missing", "Also warning and duplicate");
    row(left, "is:unused  is:loaded", "Also animated");
    GridPane middle = column();
    GridPane right = column();
    Map<String, List<Action>> byMenu = new LinkedHashMap<>();
    menus.forEach(
        menu ->
            menu.leaves()
                .filter(action -> action.key().isPresent())
                .forEach(
                    action ->
                        byMenu
                            .computeIfAbsent(
                                menu.isMenu() ? menu.text() : "File", title -> new ArrayList<>())
                            .add(action)));
    long half = byMenu.values().stream().mapToLong(actions -> actions.size() + 1).sum() / 2;
    byMenu.forEach(
        (title, actions) -> {
          GridPane column = middle.getRowCount() < half ? middle : right;
          heading(column, title);
          actions.forEach(action -> row(column, action.keyText(), action.text()));
        });
    setContent(new HBox(28, left, middle, right));
    setPrefViewportHeight(Math.min(620, Screen.getPrimary().getVisualBounds().getHeight() - 180));
    setHbarPolicy(ScrollBarPolicy.NEVER);
    Widgets.named(this, "shortcuts", "Shortcuts and search");
  }

  private static GridPane column() {
    return Widgets.styled(new GridPane(), "shortcuts");
  }

  private static void heading(GridPane column, String text) {
    column.add(Widgets.label(text, "heading"), 0, column.getRowCount(), 2, 1);
  }

  private static void row(GridPane column, String keys, String meaning) {
    column.addRow(column.getRowCount(), Widgets.label(keys, "keys"), new Label(meaning));
  }
}
