package dev.backlot.ui.shell;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.theme.Styles;
import dev.backlot.marks.Marks;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.browser.TilesViewModel;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.marks.FilterMenu;
import dev.backlot.workspace.library.Place;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Back and Forward, where you are, search, grid or table, and Load group. */
final class TopBar extends HBox {
  private static final int MOST_CRUMBS = 4;

  private final TilesViewModel tiles;
  private final BrowserViewModel browser;
  private final HBox crumbs = Widgets.styled(new HBox(), "crumbs");
  private final CustomTextField search = new CustomTextField();

  TopBar(
      BrowserViewModel browser,
      TilesViewModel tiles,
      Supplier<Marks> marks,
      MainActions actions,
      Runnable focusBrowser) {
    this.tiles = tiles;
    this.browser = browser;
    getStyleClass().add("top-bar");
    setHgrow(crumbs, Priority.ALWAYS);
    crumbs.setMinWidth(0);
    crumbs.setPrefWidth(0);
    browser.placeProperty().subscribe(this::showTrail);

    Widgets.named(search, "search", "Search");
    search.setPromptText("Search:  barrel  tag:hero  tris<5k");
    Widgets.tip(
        search,
        () -> "Search by name, marks and facts. Filter writes the terms, and F1 lists them.");
    search.setLeft(new FontIcon(Feather.SEARCH));
    search.setPrefWidth(360);
    search.textProperty().bindBidirectional(browser.searchProperty());
    search.addEventFilter(KeyEvent.KEY_PRESSED, event -> leaveSearch(event, focusBrowser));

    HBox views =
        new HBox(
            viewButton("Grid", Feather.GRID, false, Styles.LEFT_PILL),
            viewButton("Table", Feather.LIST, true, Styles.RIGHT_PILL));
    ButtonBase load = Widgets.styled(actions.loadGroup.button("Load group"), Styles.ACCENT);
    getChildren()
        .addAll(
            new HBox(
                actions.back.tool(Feather.ARROW_LEFT),
                actions.forward.tool(Feather.ARROW_RIGHT),
                actions.openFolder.tool(Feather.FOLDER)),
            crumbs,
            search,
            new FilterMenu(browser.searchProperty(), marks, actions.lists.saveSearch),
            views,
            load);
  }

  void focusSearch() {
    search.requestFocus();
    search.selectAll();
  }

  private void leaveSearch(KeyEvent event, Runnable focusBrowser) {
    KeyCode key = event.getCode();
    if (key == KeyCode.ESCAPE) {
      search.clear();
    } else if (key != KeyCode.ENTER && key != KeyCode.DOWN) {
      return;
    } else {
      browser.whenAnswered(
          () -> {
            if (browser.selection().lead().isEmpty()) {
              browser.selection().step(0);
            }
          });
    }
    focusBrowser.run();
    event.consume();
  }

  private ToggleButton viewButton(String name, Ikon icon, boolean table, String pill) {
    ToggleButton button = Widgets.styled(new ToggleButton(name, new FontIcon(icon)), pill);
    button.setMinWidth(USE_PREF_SIZE);
    tiles.tableViewProperty().subscribe(shown -> button.setSelected(shown == table));
    button.setOnAction(
        event -> {
          tiles.tableViewProperty().set(table);
          button.setSelected(true);
        });
    return button;
  }

  private void showTrail(Place place) {
    List<String> names = place.trail();
    crumbs.getChildren().clear();
    for (int i = 0; i < names.size(); i++) {
      int fromEnd = names.size() - i;
      if (i == 0 || fromEnd <= MOST_CRUMBS) {
        Place above =
            new Place(place.kind(), place.name(), String.join("/", names.subList(1, i + 1)));
        Hyperlink crumb = new Hyperlink(i > 1 && fromEnd == MOST_CRUMBS ? "…" : names.get(i));
        crumb.setOnAction(event -> browser.go(above));
        crumb.setMnemonicParsing(false);
        if (i > 0) {
          crumbs.getChildren().add(new FontIcon(Feather.CHEVRON_RIGHT));
        }
        crumbs.getChildren().add(crumb);
      }
    }
  }
}
