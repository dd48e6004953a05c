package dev.backlot.ui.shell;

import dev.backlot.catalog.TableExport;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.monitor.MonitorPane;
import java.util.List;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SeparatorMenuItem;
import org.kordamp.ikonli.feather.Feather;

/** The commands on folders and assets, with their names, shortcuts and conditions. */
final class MainActions {
  final Action openFolder;
  final Action rescan;
  final Action exportCsv;
  final Action exportJson;
  final Action copyPath;
  final Action showInFileManager;
  final Action loadGroup;
  final Action pin;
  final Action reload;
  final Action unload;
  final Action unloadAll;

  MainActions(
      BrowserViewModel browser, FileActions files, AssetActions assets, MonitorPane monitor) {
    ObservableValue<Boolean> nothingListed = browser.resultsProperty().map(List::isEmpty);
    BooleanBinding nothingSelected = browser.selection().sizeProperty().isEqualTo(0);
    BooleanBinding noSubject = nothingSelected.and(monitor.nothingSelected());
    openFolder = new Action("Open folder…", Feather.FOLDER, files::chooseFolder).key("Shortcut+O");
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
        new Action("Copy path", Feather.COPY, files::copyPaths)
            .key("Shortcut+C")
            .unless(nothingSelected);
    showInFileManager =
        new Action("Show in file manager", Feather.EXTERNAL_LINK, files::showInFileManager)
            .key("Shortcut+R")
            .unless(nothingSelected);
    loadGroup =
        new Action("Load as a group…", Feather.LAYERS, assets::loadGroup)
            .key("Shortcut+L")
            .unless(nothingListed);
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

  ContextMenu contextMenu() {
    return new ContextMenu(
        loadGroup.contextItem(),
        pin.contextItem(),
        reload.contextItem(),
        unload.contextItem(),
        new SeparatorMenuItem(),
        copyPath.contextItem(),
        showInFileManager.contextItem());
  }
}
