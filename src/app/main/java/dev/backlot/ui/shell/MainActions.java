package dev.backlot.ui.shell;

import dev.backlot.catalog.TableExport;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Command;
import dev.backlot.ui.monitor.MonitorPane;
import java.util.List;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SeparatorMenuItem;
import org.kordamp.ikonli.feather.Feather;

/** The commands on folders and assets, with their names, shortcuts and conditions. */
final class MainActions {
  final Command openFolder;
  final Command rescan;
  final Command exportCsv;
  final Command exportJson;
  final Command copyPath;
  final Command showInFileManager;
  final Command loadGroup;
  final Command pin;
  final Command reload;
  final Command unload;
  final Command unloadAll;

  MainActions(
      BrowserViewModel browser, FileActions files, AssetActions assets, MonitorPane monitor) {
    ObservableValue<Boolean> nothingListed = browser.resultsProperty().map(List::isEmpty);
    BooleanBinding nothingSelected = browser.selection().sizeProperty().isEqualTo(0);
    BooleanBinding noSubject = nothingSelected.and(monitor.nothingSelected());
    openFolder =
        new Command("Open folder…", Feather.FOLDER, files::chooseFolder).keys("Shortcut+O");
    rescan = new Command("Rescan folder", Feather.REFRESH_CCW, files::rescan).keys("Shift+F5");
    exportCsv =
        new Command("Export table as CSV…", Feather.FILE_TEXT, () -> files.export(TableExport.CSV))
            .keys("Shortcut+E")
            .disabledWhen(nothingListed);
    exportJson =
        new Command("Export table as JSON…", Feather.CODE, () -> files.export(TableExport.JSON))
            .keys("Shortcut+Shift+E")
            .disabledWhen(nothingListed);
    copyPath =
        new Command("Copy path", Feather.COPY, files::copyPaths)
            .keys("Shortcut+C")
            .disabledWhen(nothingSelected);
    showInFileManager =
        new Command("Show in file manager", Feather.EXTERNAL_LINK, files::showInFileManager)
            .keys("Shortcut+R")
            .disabledWhen(nothingSelected);
    loadGroup =
        new Command("Load as a group…", Feather.LAYERS, assets::loadGroup)
            .keys("Shortcut+L")
            .disabledWhen(nothingListed);
    pin =
        new Command("Pin or unpin", Feather.MAP_PIN, assets::togglePin)
            .keys("Shortcut+P")
            .disabledWhen(noSubject);
    reload =
        new Command("Reload from source", Feather.REFRESH_CW, assets::reload)
            .keys("F5")
            .disabledWhen(noSubject);
    unload =
        new Command("Unload", Feather.LOG_OUT, assets::unload)
            .keys("Shortcut+U")
            .disabledWhen(noSubject);
    unloadAll =
        new Command("Unload everything", Feather.POWER, assets::unloadAll).keys("Shortcut+Shift+U");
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
