package dev.backlot.ui.shell;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.browser.TilesViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.CommandPalette;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.marks.ListActions;
import dev.backlot.ui.marks.MarkActions;
import dev.backlot.ui.monitor.MonitorActions;
import dev.backlot.ui.takeout.Deliveries;
import dev.backlot.ui.takeout.Handovers;
import dev.backlot.ui.takeout.Reports;
import dev.backlot.ui.takeout.TakeOutTools;
import dev.backlot.ui.takeout.TextureSaver;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.library.FormatChoice;
import dev.backlot.workspace.library.Place;
import dev.backlot.workspace.stored.Setting;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** Arranges the actions: a few in the menu bar, some in context menus, and all in the palette. */
record MainMenus(
    WindowShell shell,
    AssetActions assets,
    ListActions lists,
    TakeOutTools tools,
    Handovers handovers,
    TilesViewModel tiles,
    WindowLayout layout) {
  private Workspace workspace() {
    return assets.workspace();
  }

  private BrowserViewModel browser() {
    return assets.browser();
  }

  private Dialogs dialogs() {
    return new Dialogs(tools.questions(), workspace(), tools.desktop());
  }

  Action back() {
    return new Action("Back", browser().history()::back)
        .key("Alt+Left")
        .when(browser().history().canGoBack());
  }

  Action forward() {
    return new Action("Forward", browser().history()::forward)
        .key("Alt+Right")
        .when(browser().history().canGoForward());
  }

  /** Takes the smallest selection that is offered before all that is listed. */
  List<Action> deliveries(int least) {
    return List.of(new Deliveries(tools).copy(least), shell.exports().action(least));
  }

  private Action report(String text, Reports.Form form, int least) {
    return new Reports(tools, workspace().library()).action(text, form, least);
  }

  private Action copyPath() {
    return new Action("Copy path", shell.files()::copyPaths)
        .key("Shortcut+Shift+C")
        .when(tools.hasSelection());
  }

  private Action findSimilar() {
    return new Action(
            "Find similar",
            () -> browser().selection().lead().ifPresent(lead -> shell.findSimilar(lead.path())))
        .key("Shortcut+Shift+F")
        .when(tools.hasSelection());
  }

  private Action showInFileManager() {
    return new Action("Show in file manager", shell.files()::showInFileManager)
        .key("Shortcut+R")
        .when(tools.hasSelection());
  }

  private List<Action> marks() {
    MarkActions marks = shell.marks();
    return List.of(marks.favourite, marks.tag, marks.collect, marks.note);
  }

  /** Returns the menu bar's menus. Takes the way to all actions. */
  List<Action> bar(
      Action savePicture,
      Action search,
      BooleanProperty lightTheme,
      Supplier<List<Action>> all,
      Runnable quit) {
    BrowserViewModel browser = browser();
    MonitorActions monitor = assets.monitor();
    BooleanProperty slow = new SimpleBooleanProperty();
    workspace().statuses().changed().listen(() -> slow.set(workspace().isSlowDisk()));
    Action merge =
        new Action(
            "One tile for a model's formats",
            () -> {
              tools
                  .settings()
                  .set(Setting.SEPARATE_FORMATS, browser.formatsProperty().getValue().merged());
              browser.applyFormatSettings();
            },
            browser.formatsProperty().map(FormatChoice::merged));
    return List.of(
        Action.menu(
            "File",
            () ->
                Action.sections(
                    shell.files().openers(),
                    List.of(
                        Action.menu("Open recent", shell.files()::recent),
                        shell.files().newWindow()),
                    deliveries(1),
                    List.of(report("Report…", Reports.Form.SHEET, 2), savePicture),
                    List.of(
                        monitor.model().attached.get()
                            ? monitor.detach()
                            : new Action("Attach to a game…", dialogs()::chooseGame)),
                    List.of(
                        new Action(
                                "Settings…",
                                () -> dialogs().showSettings(browser::applyFormatSettings))
                            .key("Shortcut+Comma"),
                        new Action("Quit", quit).key("Shortcut+Q")))),
        Action.menu(
            "Edit",
            shell.marks().undoAndRedo(),
            List.of(
                handovers.copy,
                copyPath(),
                new Action("Select all", () -> browser.whenAnswered(browser.selection()::selectAll))
                    .key("Shortcut+A"),
                search,
                findSimilar()),
            marks()),
        Action.menu(
            "View",
            List.of(
                new Action("Find a command…", () -> CommandPalette.show(all.get()))
                    .key("Shortcut+K")),
            List.of(
                Action.toggle("Monitor", monitor.model().shown).key("Shortcut+M"),
                layout.fillWindow,
                Action.toggle("Light theme", lightTheme)),
            List.of(
                Action.toggle("Table in place of grid", tiles.tableViewProperty())
                    .key("Shortcut+T"),
                new Action("Larger tiles", () -> tiles.resizeTiles(1)).key("Shortcut+Equals"),
                new Action("Smaller tiles", () -> tiles.resizeTiles(-1)).key("Shortcut+Minus"),
                merge),
            List.of(back(), forward())),
        Action.menu(
            "Library",
            List.of(
                assets.loadGroup(),
                assets.pin(),
                assets.reload(),
                assets.unload(),
                assets.unloadAll(),
                new Action(
                    "Slow disk", () -> workspace().setSlowDisk(!workspace().isSlowDisk()), slow)),
            shell.roots().additions(),
            List.of(
                new Action("Rescan folder", workspace().library()::rescan).key("Shift+F5"),
                lists.saveSearch,
                new Action("Problems", () -> browser.go(Place.PROBLEMS)).key("Alt+3"))),
        Action.menu(
            "Help",
            () ->
                Action.sections(
                    List.of(
                        new Action("Shortcuts and search", () -> dialogs().showShortcuts(all.get()))
                            .key("F1")),
                    shell.files().demo(),
                    List.of(new Action("About Backlot", dialogs()::showAbout)))));
  }

  /** Returns what no menu bar item and no pane's own menu has. */
  List<Action> others() {
    Selection<CatalogEntry> selection = browser().selection();
    return List.of(
        Action.menu(
            "Assets",
            List.of(
                new Action("Next asset", () -> selection.step(1)).key("Alt+Down"),
                new Action("Previous asset", () -> selection.step(-1)).key("Alt+Up"),
                shell.marks().takeOut,
                shell.marks().tagAll,
                shell.exports().fitToBudget(),
                handovers.open,
                handovers.openInSystem,
                handovers.chooseProgram,
                showInFileManager(),
                new TextureSaver(tools).action(),
                report("Report as CSV…", Reports.Form.CSV, 2).key("Shortcut+E"),
                report("Report as JSON…", Reports.Form.JSON, 2).key("Shortcut+Shift+E"),
                new Action("Locate missing files…", shell.files()::locate))),
        Action.menu("Library", shell.roots().onRoot(), lists.onList(), List.of(lists.copyBudgets)),
        Action.menu("Monitor", layout.focusActions()),
        assets.monitor().menu());
  }

  List<Action> onAssets() {
    return Action.sections(
        List.of(findSimilar()),
        marks(),
        enabled(Stream.of(shell.marks().takeOut)),
        deliveries(1),
        List.of(assets.loadGroup(), assets.pin(), assets.reload(), assets.unload()),
        List.of(
            handovers.open,
            Action.menu(
                "More",
                List.of(
                    handovers.openInSystem,
                    handovers.chooseProgram,
                    new TextureSaver(tools).action())),
            handovers.copy,
            copyPath(),
            showInFileManager()));
  }

  /** The sidebar's menu has only what suits the place. */
  List<Action> onPlace() {
    int all = Integer.MAX_VALUE;
    boolean group = browser().placeProperty().get().kind() == Place.Kind.GROUP;
    return Action.sections(
        enabled(group ? assets.monitor().onGroup().stream() : Stream.of(assets.loadGroup(all))),
        enabled(
            Stream.concat(
                deliveries(all).stream(), Stream.of(report("Report…", Reports.Form.SHEET, all)))),
        enabled(
            Stream.of(shell.roots().onRoot(), lists.onList(), List.of(lists.copyBudgets))
                .flatMap(List::stream)));
  }

  private static List<Action> enabled(Stream<Action> actions) {
    return actions.filter(Action::isEnabled).toList();
  }
}
