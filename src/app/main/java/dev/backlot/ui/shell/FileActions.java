package dev.backlot.ui.shell;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Toasts;
import dev.backlot.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;

/**
 * What the user can do with folders and files. Whatever touches the disk does so on another thread.
 */
final class FileActions {
  private static final int RECENT_OFFERED = 6;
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

  /** Returns the ways to begin, for the welcome and the File menu. */
  List<Action> openers() {
    return List.of(
        new Action(
                "Open folder…",
                () -> desktop.chooseFolder("Open a folder", root()).ifPresent(this::open))
            .key("Shortcut+O"),
        new Action(
            "Open zip…",
            () -> desktop.chooseFileToOpen("Open a zip", "zip").ifPresent(this::open)));
  }

  Action newWindow() {
    return new Action(
            "New window",
            () -> {
              Optional<Path> folder = root();
              workspace
                  .errands()
                  .execute(
                      () -> {
                        try {
                          desktop.openNewWindow(folder);
                        } catch (IOException e) {
                          toasts.warn("No window could be started", "" + e.getMessage());
                        }
                      });
            })
        .key("Shortcut+N");
  }

  List<Action> demo() {
    return demoFolder()
        .map(folder -> new Action("Open the demo folder", () -> open(folder)))
        .stream()
        .toList();
  }

  List<Action> recent() {
    return Stream.concat(
            browser.recentFolders().stream(), workspace.marks().marks().roots().stream())
        .distinct()
        .limit(RECENT_OFFERED)
        .map(folder -> new Action(folder.toString(), () -> open(folder)))
        .toList();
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
                workspace
                    .errands()
                    .execute(
                        () -> {
                          try {
                            desktop.showInFileManager(entry.path());
                          } catch (IOException e) {
                            toasts.warn("No file manager could be started", "" + e.getMessage());
                          }
                        }));
  }

  /** Returns the demo assets that come with Backlot. The launcher says where it is installed. */
  private static Optional<Path> demoFolder() {
    return Stream.ofNullable(System.getProperty("backlot.lib"))
        .map(Path::of)
        .flatMap(lib -> Stream.of(lib.resolveSibling("assets"), lib.resolve("assets")))
        .filter(Files::isDirectory)
        .findFirst();
  }

  private void onMain(Runnable work) {
    workspace.pipeline().inbox().execute(work);
  }

  private Optional<Path> root() {
    return workspace.library().place().root();
  }
}
