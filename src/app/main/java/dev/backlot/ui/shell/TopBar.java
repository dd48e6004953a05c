package dev.backlot.ui.shell;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.theme.Styles;
import dev.backlot.catalog.Catalog;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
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

/** Open, where you are, search, grid or table, and Load group. */
final class TopBar extends HBox {
  private static final int MOST_CRUMBS = 4;

  private final Workspace workspace;
  private final BrowserViewModel browser;
  private final HBox crumbs = Widgets.styled(new HBox(), "crumbs");
  private final CustomTextField search = new CustomTextField();
  private List<String> trail = List.of();

  TopBar(
      Workspace workspace, BrowserViewModel browser, MainActions actions, Runnable focusBrowser) {
    this.workspace = workspace;
    this.browser = browser;
    getStyleClass().add("top-bar");
    setHgrow(crumbs, Priority.ALWAYS);
    crumbs.setMinWidth(0);
    crumbs.setPrefWidth(0);
    workspace.folder().changed().listen(this::showTrail);
    browser.scopeProperty().subscribe(scope -> showTrail());

    Widgets.named(search, "search", "Search");
    search.setPromptText("Search:  crate  type:model  tris>50k  is:failed");
    Widgets.tip(search, () -> "Search by name, wildcard and facts. F1 lists the filters.");
    search.setLeft(new FontIcon(Feather.SEARCH));
    search.setPrefWidth(400);
    search.textProperty().bindBidirectional(browser.searchProperty());
    search.addEventFilter(KeyEvent.KEY_PRESSED, event -> leaveSearch(event, focusBrowser));

    HBox views =
        new HBox(
            viewButton("Grid", Feather.GRID, false, Styles.LEFT_PILL),
            viewButton("Table", Feather.LIST, true, Styles.RIGHT_PILL));
    ButtonBase load = Widgets.styled(actions.loadGroup.button("Load group"), Styles.ACCENT);
    getChildren().addAll(actions.openFolder.button("Open folder"), crumbs, search, views, load);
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
    } else if (browser.selection().lead().isEmpty()) {
      browser.selection().step(0);
    }
    focusBrowser.run();
    event.consume();
  }

  private ToggleButton viewButton(String name, Ikon icon, boolean table, String pill) {
    ToggleButton button = Widgets.styled(new ToggleButton(name, new FontIcon(icon)), pill);
    button.setMinWidth(USE_PREF_SIZE);
    browser.tableViewProperty().subscribe(shown -> button.setSelected(shown == table));
    button.setOnAction(
        event -> {
          browser.tableViewProperty().set(table);
          button.setSelected(true);
        });
    return button;
  }

  private void showTrail() {
    List<String> names = new ArrayList<>();
    workspace
        .folder()
        .catalog()
        .map(Catalog::contents)
        .ifPresent(contents -> names.add(contents.tree().name()));
    if (!browser.scopeProperty().get().isEmpty()) {
      names.addAll(List.of(browser.scopeProperty().get().split("/", -1)));
    }
    if (names.equals(trail)) {
      return;
    }
    trail = names;
    crumbs.getChildren().clear();
    for (int i = 0; i < names.size(); i++) {
      int fromEnd = names.size() - i;
      if (i == 0 || fromEnd <= MOST_CRUMBS) {
        String scope = String.join("/", names.subList(1, i + 1));
        Hyperlink crumb = new Hyperlink(i > 1 && fromEnd == MOST_CRUMBS ? "…" : names.get(i));
        crumb.setOnAction(event -> browser.scopeProperty().set(scope));
        if (i > 0) {
          crumbs.getChildren().add(new FontIcon(Feather.CHEVRON_RIGHT));
        }
        crumbs.getChildren().add(crumb);
      }
    }
  }
}
