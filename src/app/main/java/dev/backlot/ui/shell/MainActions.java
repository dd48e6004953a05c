package dev.backlot.ui.shell;

import dev.backlot.catalog.TableExport;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.browser.History;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.marks.ListActions;
import dev.backlot.ui.marks.MarkActions;
import dev.backlot.ui.marks.RootActions;
import dev.backlot.ui.monitor.MonitorPane;
import dev.backlot.ui.takeout.TakeOut;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SeparatorMenuItem;
import org.kordamp.ikonli.feather.Feather;

/** The commands on folders and assets, with their names, shortcuts and conditions. */
final class MainActions {
  final MarkActions marks;
  final RootActions roots;
  final ListActions lists;
  final TakeOut takeOut;
  final Action back;
  final Action forward;
  final Action openFolder;
  final Action openZip;
  final Action rescan;
  final Action exportCsv;
  final Action exportJson;
  final Action copyPath;
  final Action showInFileManager;
  final Action loadGroup;
  final Action loadPlace;
  final Action pin;
  final Action reload;
  final Action unload;
  final Action unloadAll;

  MainActions(
      BrowserViewModel browser,
      WindowShell shell,
      ListActions lists,
      TakeOut takeOut,
      AssetActions assets,
      MonitorPane monitor) {
    FileActions files = shell.files();
    marks = shell.marks();
    roots = shell.roots();
    this.lists = lists;
    this.takeOut = takeOut;
    History history = browser.history();
    back =
        new Action("Back", Feather.ARROW_LEFT, history::back)
            .key("Alt+Left")
            .when(history.canGoBack());
    forward =
        new Action("Forward", Feather.ARROW_RIGHT, history::forward)
            .key("Alt+Right")
            .when(history.canGoForward());
    ObservableValue<Boolean> nothingListed =
        Bindings.createBooleanBinding(
            () -> browser.resultsProperty().get().isEmpty() && browser.isAnswered(),
            browser.resultsProperty(),
            browser.searchProperty(),
            browser.answersProperty());
    BooleanBinding nothingSelected = browser.selection().sizeProperty().isEqualTo(0);
    BooleanBinding noSubject = nothingSelected.and(monitor.nothingSelected());
    openFolder = new Action("Open folder…", Feather.FOLDER, files::chooseFolder).key("Shortcut+O");
    openZip = new Action("Open zip…", Feather.ARCHIVE, files::chooseZip);
    rescan = new Action("Rescan folder", Feather.REFRESH_CCW, files::rescan).key("Shift+F5");
    exportCsv =
        new Action("Export table as CSV…", Feather.FILE_TEXT, () -> files.export(TableExport.CSV))
            .key("Shortcut+E")
            .unless(nothingListed);
    exportJson =
        new Action("Export table as JSON…", Feather.CODE, () -> files.export(TableExport.JSON))
            .key("Shortcut+Shift+E")
            .unless(nothingListed);
    copyPath =
        new Action("Copy path", Feather.CLIPBOARD, files::copyPaths)
            .key("Shortcut+Shift+C")
            .unless(nothingSelected);
    showInFileManager =
        new Action("Show in file manager", Feather.FOLDER, files::showInFileManager)
            .key("Shortcut+R")
            .unless(nothingSelected);
    loadGroup =
        new Action("Load as a group…", Feather.LAYERS, assets::loadGroup)
            .key("Shortcut+L")
            .unless(nothingListed);
    loadPlace =
        new Action("Load as a group…", Feather.LAYERS, assets::loadPlace).unless(nothingListed);
    pin =
        new Action("Pin or unpin", Feather.MAP_PIN, assets::togglePin)
            .key("Shortcut+P")
            .unless(noSubject);
    reload =
        new Action("Reload from source", Feather.REFRESH_CW, assets::reload)
            .key("F5")
            .unless(noSubject);
    unload =
        new Action("Unload", Feather.LOG_OUT, assets::unload).key("Shortcut+U").unless(noSubject);
    unloadAll =
        new Action("Unload everything", Feather.POWER, assets::unloadAll).key("Shortcut+Shift+U");
  }

  void fillContextMenu(ContextMenu menu) {
    fill(
        menu,
        List.of(
            marks.all(),
            takeOut.deliveries,
            List.of(loadGroup, pin, reload, unload),
            List.of(takeOut.handovers.open, takeOut.handovers.copy, copyPath, showInFileManager)));
  }

  /** The sidebar's menu has only what suits the place. */
  void fillPlaceMenu(ContextMenu menu) {
    fill(
        menu,
        List.of(
            Stream.concat(Stream.of(loadPlace), takeOut.forPlace.stream()).toList(),
            Stream.of(roots.onRoot(), lists.onList(), roots.additions())
                .flatMap(List::stream)
                .toList()));
    menu.getItems().forEach(item -> item.visibleProperty().bind(item.disableProperty().not()));
  }

  private static void fill(ContextMenu menu, List<List<Action>> sections) {
    for (List<Action> section : sections) {
      if (!menu.getItems().isEmpty()) {
        menu.getItems().add(new SeparatorMenuItem());
      }
      section.forEach(action -> menu.getItems().add(action.contextItem()));
    }
  }
}
