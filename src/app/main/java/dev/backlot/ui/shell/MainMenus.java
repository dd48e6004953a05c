package dev.backlot.ui.shell;

import dev.backlot.ui.browser.BrowserPane;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.browser.TilesViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.monitor.MonitorPane;
import dev.backlot.ui.preview.PreviewPane;
import dev.backlot.ui.sidebar.Sidebar;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.library.FormatChoice;
import dev.backlot.workspace.stored.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The menu bar, which holds every action. */
final class MainMenus {
  private final MenuBar bar = new MenuBar();
  private final Workspace workspace;
  private final BrowserViewModel browser;
  private final TilesViewModel tiles;
  private final Theme theme;
  private final Dialogs dialogs;
  private final FileActions files;

  MainMenus(
      Workspace workspace,
      BrowserViewModel browser,
      TilesViewModel tiles,
      Theme theme,
      Dialogs dialogs,
      FileActions files) {
    this.workspace = workspace;
    this.browser = browser;
    this.tiles = tiles;
    this.theme = theme;
    this.dialogs = dialogs;
    this.files = files;
    bar.setUseSystemMenuBar(true);
    Stream.of("_File", "_Library", "_Assets", "_Marks", "_Queue", "_View", "_Preview", "_Help")
        .forEach(title -> bar.getMenus().add(new Menu(title)));
  }

  MenuBar bar() {
    return bar;
  }

  void fill(
      MainActions actions,
      TopBar topBar,
      Sidebar sidebar,
      BrowserPane browserPane,
      MonitorPane monitor,
      PreviewPane preview,
      Action fullPreview,
      Runnable quit) {
    Menu view = menu("_Preview", fullPreview.menuItem(), new SeparatorMenuItem());
    view.getItems().addAll(preview.menuItems());
    file(actions, monitor, quit);
    library(actions);
    assets(actions, topBar, sidebar);
    marks(actions);
    queue(monitor);
    window(actions, browserPane, monitor);
    help();
  }

  void showShortcuts() {
    dialogs.showShortcuts(bar.getMenus());
  }

  private void file(MainActions actions, MonitorPane monitor, Runnable quit) {
    Menu menu =
        menu(
            "_File",
            actions.openFolder.menuItem(),
            actions.openZip.menuItem(),
            recent(),
            actions.rescan.menuItem());
    addSection(menu, actions.takeOut.deliveries);
    addSection(menu, actions.takeOut.pictures);
    addSection(menu, List.of(actions.exportCsv, actions.exportJson));
    addSection(
        menu,
        List.of(
            new Action("Attach to a game…", Feather.LINK, dialogs::chooseGame),
            monitor.detachAction()));
    addSection(
        menu,
        List.of(
            new Action("Locate missing files…", Feather.SEARCH, files::locate),
            new Action(
                    "Settings…",
                    Feather.SETTINGS,
                    () -> dialogs.showSettings(browser::applyFormatSettings))
                .key("Shortcut+Comma")));
    addSection(menu, List.of(new Action("Quit", Feather.X, quit).key("Shortcut+Q")));
  }

  private Menu recent() {
    Menu recent = new Menu("Open recent", new FontIcon(Feather.CLOCK));
    Runnable fill =
        () -> {
          List<Path> folders = workspace.settings().paths(Setting.RECENT_FOLDERS);
          if (!folders.equals(recent.getUserData())) {
            recent.setUserData(folders);
            recent.setDisable(folders.isEmpty());
            recent
                .getItems()
                .setAll(
                    folders.stream()
                        .map(
                            folder ->
                                new Action(
                                        folder.toString(), Feather.FOLDER, () -> files.open(folder))
                                    .menuItem())
                        .toList());
          }
        };
    workspace.library().changed().listen(fill);
    fill.run();
    return recent;
  }

  private void library(MainActions actions) {
    Menu menu = menu("_Library");
    addSection(menu, actions.roots.additions());
    addSection(menu, actions.roots.onRoot());
    addSection(menu, List.of(actions.lists.saveSearch, actions.lists.copyBudgets));
    addSection(menu, actions.lists.onList());
  }

  private void marks(MainActions actions) {
    Menu menu = menu("_Marks");
    menu.getItems().addAll(actions.marks.undoItems());
    addSection(menu, actions.marks.all());
  }

  private static void addSection(Menu menu, List<Action> actions) {
    if (!menu.getItems().isEmpty()) {
      menu.getItems().add(new SeparatorMenuItem());
    }
    actions.forEach(action -> menu.getItems().add(action.menuItem()));
  }

  private void assets(MainActions actions, TopBar topBar, Sidebar sidebar) {
    Menu groups = new Menu("Groups", new FontIcon(Feather.BOOKMARK));
    sidebar.groupActions().forEach(action -> groups.getItems().add(action.menuItem()));
    menu(
        "_Assets",
        new Action("Search", Feather.SEARCH, topBar::focusSearch).key("Shortcut+F").menuItem(),
        new Action(
                "Select all",
                Feather.GRID,
                () -> browser.whenAnswered(browser.selection()::selectAll))
            .key("Shortcut+A")
            .menuItem(),
        new Action("Next asset", Feather.ARROW_DOWN, () -> browser.selection().step(1))
            .key("Alt+Down")
            .menuItem(),
        new Action("Previous asset", Feather.ARROW_UP, () -> browser.selection().step(-1))
            .key("Alt+Up")
            .menuItem(),
        new SeparatorMenuItem(),
        actions.loadGroup.menuItem(),
        groups,
        actions.pin.menuItem(),
        actions.reload.menuItem(),
        actions.unload.menuItem(),
        actions.unloadAll.menuItem(),
        new SeparatorMenuItem(),
        actions.takeOut.handovers.open.menuItem(),
        actions.takeOut.handovers.openInSystem.menuItem(),
        actions.takeOut.handovers.chooseProgram.menuItem(),
        new SeparatorMenuItem(),
        actions.takeOut.handovers.copy.menuItem(),
        actions.copyPath.menuItem(),
        actions.showInFileManager.menuItem());
  }

  private void queue(MonitorPane monitor) {
    Menu queue = menu("_Queue");
    addSection(queue, monitor.queueActions());
    addSection(queue, monitor.markActions());
    BooleanProperty slow = new SimpleBooleanProperty();
    slow.subscribe(workspace::setSlowDisk);
    CheckMenuItem slowDisk = toggle("Slow disk", slow);
    workspace.statuses().changed().listen(() -> slow.set(workspace.isSlowDisk()));
    queue
        .getItems()
        .addAll(
            new SeparatorMenuItem(),
            slowDisk,
            toggle("List thumbnail loads too", monitor.withThumbnailsProperty()));
  }

  private void window(MainActions actions, BrowserPane browserPane, MonitorPane monitor) {
    Menu sort = new Menu("Sort by", new FontIcon(Feather.BAR_CHART));
    browserPane.sortActions().forEach(action -> sort.getItems().add(action.menuItem()));
    Menu columns = new Menu("Columns", new FontIcon(Feather.COLUMNS));
    addSection(columns, tiles.columnActions());
    CheckMenuItem table = toggle("Table in place of grid", tiles.tableViewProperty());
    table.setAccelerator(KeyCombination.valueOf("Shortcut+T"));
    Action merge =
        new Action(
            "One tile for a model's formats",
            () -> {
              workspace
                  .settings()
                  .set(Setting.SEPARATE_FORMATS, browser.formatsProperty().getValue().merged());
              browser.applyFormatSettings();
            },
            browser.formatsProperty().map(FormatChoice::merged));
    Menu menu =
        menu(
            "_View",
            actions.back.menuItem(),
            actions.forward.menuItem(),
            new SeparatorMenuItem(),
            table,
            sort,
            columns,
            merge.menuItem(),
            new Action("Larger tiles", Feather.ZOOM_IN, () -> tiles.resizeTiles(1))
                .key("Shortcut+Equals")
                .menuItem(),
            new Action("Smaller tiles", Feather.ZOOM_OUT, () -> tiles.resizeTiles(-1))
                .key("Shortcut+Minus")
                .menuItem(),
            toggle("Light theme", theme.light));
    addSection(menu, monitor.tabActions());
  }

  private void help() {
    menu(
        "_Help",
        new Action("Shortcuts and search", Feather.COMMAND, this::showShortcuts)
            .key("F1")
            .menuItem(),
        new Action("About Backlot", Feather.INFO, dialogs::showAbout).menuItem());
  }

  private Menu menu(String title, MenuItem... items) {
    Menu menu =
        bar.getMenus().stream()
            .filter(each -> each.getText().equals(title))
            .findAny()
            .orElseThrow();
    menu.getItems().addAll(items);
    return menu;
  }

  private static CheckMenuItem toggle(String text, BooleanProperty state) {
    CheckMenuItem item = new CheckMenuItem(text);
    item.selectedProperty().bindBidirectional(state);
    return item;
  }
}
