package dev.backlot.ui.shell;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.catalog.TableExport;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Toasts;
import dev.backlot.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;

/**
 * What the user can do with folders and files. Whatever touches the disk does so on another thread.
 */
final class FileActions {
  private final Workspace workspace;
  private final BrowserViewModel browser;
  private final Desktop desktop;
  private final Toasts toasts;
  private int opening;

  FileActions(Workspace workspace, BrowserViewModel browser, Desktop desktop, Toasts toasts) {
    this.workspace = workspace;
    this.browser = browser;
    this.desktop = desktop;
    this.toasts = toasts;
  }

  boolean isIdle() {
    return opening == 0;
  }

  void chooseFolder() {
    desktop.chooseFolder("Open a folder", root()).ifPresent(this::open);
  }

  void chooseZip() {
    desktop.chooseFileToOpen("Open a zip", "zip").ifPresent(this::open);
  }

  /** Opens a folder or a zip, or selects a file: where it is listed, or else in its own folder. */
  void open(Path given) {
    Path path = given.toAbsolutePath().normalize();
    if (workspace.library().find(path).isPresent()) {
      browser.reveal(path);
      return;
    }
    opening++;
    workspace
        .errands()
        .execute(
            () -> {
              OpenRequest request = OpenRequest.of(path);
              onMain(
                  () -> {
                    opening--;
                    open(request);
                  });
            });
  }

  void open(OpenRequest request) {
    Path path = request.path();
    if (!request.exists()) {
      toasts.warn("Cannot open it", path + " does not exist.");
    } else if (request.folder()) {
      browser.open(path);
    } else {
      browser.open(Disk.parent(path));
      browser.reveal(path);
      if (AssetKind.of(path, workspace.pipeline().compiler()).isEmpty()
          && !Location.isArchive(path)) {
        toasts.warn(
            "Opened its folder",
            path.getFileName() + " is not a kind of model or texture that Backlot reads.");
      }
    }
  }

  void rescan() {
    workspace.library().rescan();
  }

  /** Adds a folder in which to look for missing references. */
  void locate() {
    desktop
        .chooseFolder("Choose the folder that holds the missing files", root())
        .ifPresent(this::addSearchFolder);
  }

  void addSearchFolder(Path folder) {
    workspace.settings().changeSearchFolders(List.of(folder), List.of());
    workspace.applySettings();
    toasts.inform("Search folder added", "Problems lists whatever is still missing.");
  }

  void locate(Path model, String reference) {
    desktop
        .chooseFileToOpen("Choose the file for \"" + reference + "\"", "")
        .ifPresent(
            file -> {
              workspace.settings().locate(model, reference, file);
              workspace.applySettings();
            });
  }

  void copyPaths() {
    String paths =
        browser.selection().stream()
            .map(entry -> entry.path().toString())
            .collect(Collectors.joining(System.lineSeparator()));
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, paths));
  }

  void showInFileManager() {
    browser
        .selection()
        .lead()
        .ifPresent(
            entry ->
                attempt(
                    "No file manager could be started",
                    () -> desktop.showInFileManager(entry.path())));
  }

  /** Writes the assets that are listed, in their order. */
  void export(TableExport format) {
    browser.whenAnswered(() -> exportListed(format));
  }

  private void exportListed(TableExport format) {
    List<CatalogEntry> listed = browser.resultsProperty().get();
    int unread = workspace.library().unread();
    String caveat = unread == 0 ? "" : " Some have no facts yet, because they have not been read.";
    desktop
        .chooseFileToSave("assets." + format.name().toLowerCase(Locale.ROOT))
        .ifPresent(
            file ->
                attempt(
                    "The table could not be written",
                    () -> {
                      format.write(listed.stream().map(browser::row).toList(), file);
                      onMain(
                          () ->
                              toasts.inform(
                                  "Exported",
                                  Units.count(listed.size(), "asset")
                                      + " to "
                                      + file.getFileName()
                                      + "."
                                      + caveat));
                    }));
  }

  private interface DiskWork {
    void run() throws IOException;
  }

  private void attempt(String failureTitle, DiskWork work) {
    workspace
        .errands()
        .execute(
            () -> {
              try {
                work.run();
              } catch (IOException e) {
                onMain(() -> toasts.warn(failureTitle, "" + e.getMessage()));
              }
            });
  }

  private void onMain(Runnable work) {
    workspace.pipeline().inbox().execute(work);
  }

  private Optional<Path> root() {
    return workspace.library().place().root();
  }
}
