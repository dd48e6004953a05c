package dev.backlot.ui.shell;

import dev.backlot.base.Threads;
import dev.backlot.catalog.Catalog;
import dev.backlot.ui.browser.BrowserPane;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.details.DetailsPane;
import dev.backlot.ui.details.DetailsViewModel;
import dev.backlot.ui.monitor.MonitorPane;
import dev.backlot.ui.preview.PartsPane;
import dev.backlot.ui.preview.PreviewPane;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.ui.sidebar.GroupsViewModel;
import dev.backlot.ui.sidebar.Sidebar;
import dev.backlot.workspace.Services;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.ReadFilter;
import dev.backlot.workspace.stored.Setting;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;

/** Makes the workspace and the panes, and joins them in a stage. The caller shows and closes it. */
public final class MainWindow implements AutoCloseable {

  private final Stage stage;
  private final FxPump pump = new FxPump(this::pump);
  private final ExecutorService background = Threads.pool("backlot-sort", 2);
  private final Workspace workspace;
  private final BrowserViewModel browser;
  private final PreviewViewModel preview;
  private final GroupsViewModel groups;
  private final FileActions files;
  private final WindowLayout layout;

  /** Takes over the services, and opens a folder or a file if one is given. */
  public MainWindow(
      Stage stage,
      Services services,
      ReadFilter filter,
      Desktop desktop,
      Optional<OpenRequest> request) {
    this.stage = stage;
    workspace = new Workspace(services, pump::wake, filter);
    browser =
        new BrowserViewModel(
            workspace.folder(),
            workspace.statuses(),
            workspace.thumbnails(),
            workspace.settings(),
            background,
            workspace.pipeline().inbox());
    // Before the first control, which would load JavaFX's own theme.
    Theme theme = new Theme(workspace.settings());
    Messages messages = new Messages(stage, workspace);
    files = new FileActions(workspace, browser, desktop, messages);
    request.ifPresent(files::open);
    preview = new PreviewViewModel(workspace.pipeline().renderer());
    preview.darkProperty().bind(theme.light.not());

    PreviewFeed feed = new PreviewFeed(workspace, browser.selection(), preview);
    groups = new GroupsViewModel(workspace.monitor(), workspace.savedGroups());
    Dialogs dialogs = new Dialogs(stage, workspace, desktop);
    AssetActions assets = new AssetActions(workspace, browser, feed, groups, files, dialogs);
    MonitorPane monitor =
        new MonitorPane(
            workspace.monitor(), workspace.folder(), browser.selection(), background, assets);
    assets.attach(monitor);
    MainActions actions = new MainActions(browser, files, assets, monitor);
    monitor.addButtons(actions.pin, actions.unload, actions.reload);

    BrowserPane browserPane =
        new BrowserPane(browser, actions.openFolder, actions.contextMenu(), assets);
    browserPane.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> monitor.clearSelection());
    browserPane.addEventFilter(ContextMenuEvent.ANY, event -> monitor.clearSelection());

    Sidebar sidebar = new Sidebar(workspace.folder(), browser.scopeProperty(), groups, assets);
    PreviewPane previewPane = new PreviewPane(preview);
    previewPane.setId("preview");
    previewPane.addEventHandler(KeyEvent.KEY_PRESSED, this::stepWithArrows);
    DetailsPane details =
        new DetailsPane(
            new DetailsViewModel(
                workspace.folder(),
                workspace.pipeline(),
                workspace.statuses(),
                browser.selection()),
            new PartsPane(preview),
            assets);
    TopBar topBar = new TopBar(workspace, browser, actions, browserPane::focus);
    MainMenus menus = new MainMenus(workspace, browser, theme, dialogs, files);
    menus.fill(actions, topBar, sidebar, browserPane, monitor, previewPane, stage::close);

    layout =
        new WindowLayout(
            stage,
            workspace.settings(),
            sidebar,
            browserPane,
            new StackPane(previewPane, unloadedNote(feed, actions)),
            details,
            monitor);

    layout.followView(browser.tableViewProperty());
    Scene scene =
        layout.scene(
            new VBox(menus.bar(), topBar, messages.banners()),
            new StatusBar(workspace),
            Theme.stylesheets());
    stage.getIcons().setAll(Theme.icons());
    scene.setOnDragOver(MainWindow::acceptFiles);
    scene.setOnDragDropped(this::drop);
    scene.setOnKeyTyped(
        event -> {
          if (event.getCharacter().equals("?")
              && !(event.getTarget() instanceof TextInputControl)) {
            menus.showShortcuts();
          }
        });
    stage.setScene(scene);

    showTitle();
    workspace.folder().changed().listen(this::showTitle);
    // Logging out ends the program without closing its window.
    stage
        .focusedProperty()
        .addListener(
            (property, had, has) -> {
              if (has) {
                workspace.refreshStored();
              } else if (stage.isShowing()) {
                saveLayout();
              }
            });
    stage.setOnShown(
        event -> {
          layout.holdWhileOpening(workspace::warmUp);
          browserPane.focus();
        });
  }

  public Stage stage() {
    return stage;
  }

  public Workspace workspace() {
    return workspace;
  }

  public BrowserViewModel browser() {
    return browser;
  }

  public GroupsViewModel groups() {
    return groups;
  }

  public PreviewViewModel preview() {
    return preview;
  }

  /** Opens a folder, or a file's folder with that file selected. */
  public void open(Path path) {
    files.open(path);
  }

  /** Returns whether the tiles in view and the preview show all that they will. */
  public boolean isLoaded() {
    return files.isIdle()
        && browser.isSettled()
        && workspace.thumbnails().isIdle()
        && workspace.pipeline().assets().pending() == 0
        && preview.refinedProperty().get();
  }

  private boolean pump(Duration budget) {
    return workspace.pump(budget);
  }

  private static Node unloadedNote(PreviewFeed feed, MainActions actions) {
    VBox note =
        Widgets.emptyState(
            Feather.LOG_OUT, "Unloaded", "The preview has let go of it. The file is untouched.");
    note.getChildren().add(actions.reload.button("Load again"));
    note.visibleProperty().bind(feed.unloadedProperty());
    return Widgets.styled(note, "cover");
  }

  private void stepWithArrows(KeyEvent event) {
    switch (event.getCode()) {
      case LEFT, UP -> browser.selection().step(-1);
      case RIGHT, DOWN -> browser.selection().step(1);
      default -> {
        return;
      }
    }
    event.consume();
  }

  private static void acceptFiles(DragEvent event) {
    if (event.getDragboard().hasFiles()) {
      // Never MOVE, after which a file manager would delete the file.
      event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
    }
  }

  private void drop(DragEvent event) {
    event.getDragboard().getFiles().stream().findFirst().ifPresent(file -> open(file.toPath()));
    event.setDropCompleted(event.getDragboard().hasFiles());
  }

  private void showTitle() {
    stage.setTitle(
        workspace
                .folder()
                .catalog()
                .map(Catalog::contents)
                .map(contents -> contents.tree().name() + " – ")
                .orElse("")
            + "Backlot");
  }

  private void saveLayout() {
    layout.save();
    workspace.settings().set(Setting.TILE_SIZE, browser.tileSizeProperty().get());
  }

  /** Saves the layout, and ends every load, thread and worker. */
  @Override
  public void close() {
    saveLayout();
    pump.close();
    preview.close();
    workspace.close();
    background.shutdown();
  }
}
