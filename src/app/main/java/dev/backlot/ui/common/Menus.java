package dev.backlot.ui.common;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes JavaFX's menus from actions. Their items are made as they open. */
public final class Menus {
  /** A menu makes every row that it has, and takes seconds over thousands. */
  private static final int LONGEST = 30;

  private Menus() {}

  public static List<MenuItem> items(List<Action> actions) {
    Stream<Action> shown =
        actions.size() <= LONGEST
            ? actions.stream()
            : Stream.concat(
                actions.stream().limit(LONGEST - 1),
                Stream.of(new Action("More…", () -> CommandPalette.show(actions))));
    return shown.map(Menus::item).toList();
  }

  private static MenuItem item(Action action) {
    MenuItem item =
        action.equals(Action.SEPARATOR)
            ? new SeparatorMenuItem()
            : action.isMenu() ? new Menu(action.text()) : action.menuItem();
    item.setMnemonicParsing(false);
    if (item instanceof Menu menu) {
      menu.getItems().setAll(items(action.children()));
      menu.setDisable(menu.getItems().isEmpty());
    }
    return item;
  }

  /** Makes a small, flat button that opens a menu. */
  public static MenuButton button(Action menu) {
    MenuButton button =
        Widgets.styled(
            Widgets.described(new MenuButton(menu.text()), menu.text()), Styles.FLAT, Styles.SMALL);
    button.setMnemonicParsing(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnShowing(event -> button.getItems().setAll(items(menu.children())));
    return button;
  }

  public static MenuButton button(Action menu, ObservableValue<String> text) {
    MenuButton button = button(menu);
    button.textProperty().bind(text);
    return button;
  }

  public static MenuButton button(Action menu, Ikon icon) {
    MenuButton button = button(menu);
    button.setText("");
    button.setGraphic(new FontIcon(icon));
    return button;
  }

  public static void addContextMenu(Node node, Supplier<List<Action>> actions) {
    ContextMenu menu = new ContextMenu();
    node.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
    node.addEventHandler(
        ContextMenuEvent.CONTEXT_MENU_REQUESTED,
        event -> {
          menu.getItems().setAll(items(actions.get()));
          menu.show(node, event.getScreenX(), event.getScreenY());
          event.consume();
        });
  }

  /** Fills a bar's menus now, for their keys, and again as each opens. */
  public static void fill(MenuBar bar, List<Action> menus) {
    for (int i = 0; i < menus.size(); i++) {
      Menu menu = bar.getMenus().get(i);
      Action source = menus.get(i);
      Runnable fill = () -> menu.getItems().setAll(items(source.children()));
      menu.setOnShowing(event -> fill.run());
      fill.run();
    }
  }
}
