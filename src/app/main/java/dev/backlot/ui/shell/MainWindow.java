package dev.backlot.ui.shell;

import dev.backlot.base.Threads;
import dev.backlot.startup.HeadStart;
import dev.backlot.startup.WarmUp;
import dev.backlot.takeout.files.Outputs;
import dev.backlot.takeout.image.Bitmaps;
import dev.backlot.ui.browser.BrowserPane;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.browser.TilesViewModel;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Toasts;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.details.DetailsPane;
import dev.backlot.ui.details.DetailsViewModel;
import dev.backlot.ui.marks.ListActions;
import dev.backlot.ui.marks.MarkActions;
import dev.backlot.ui.marks.RootActions;
import dev.backlot.ui.monitor.MonitorPane;
import dev.backlot.ui.preview.PartsPane;
import dev.backlot.ui.preview.PreviewPane;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.ui.review.Review;
import dev.backlot.ui.review.ReviewPane;
import dev.backlot.ui.sidebar.GroupsViewModel;
import dev.backlot.ui.sidebar.PlacesViewModel;
import dev.backlot.ui.sidebar.Sidebar;
import dev.backlot.ui.takeout.Jobs;
import dev.backlot.ui.takeout.TakeOut;
import dev.backlot.ui.takeout.TakeOutTools;
import dev.backlot.workspace.Services;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.loading.ReadFilter;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;

/** Makes the workspace and the panes, and joins them in a stage. The caller shows and closes it. */
public final class MainWindow implements AutoCloseable {

  private final Stage stage;
  private final FxPump pump = new FxPump(this::pump);
  private final ExecutorService background = Threads.pool("backlot-sort", 2);
  private final ExecutorService reviewing = Threads.pool("backlot-review", 2);
  private final Workspace workspace;
  private final BrowserViewModel browser;
  private final TilesViewModel tiles;
  private final PreviewViewModel preview;
  private final GroupsViewModel groups;
  private final FileActions files;
  private final Jobs jobs;
  private final WindowLayout layout;

  /** Takes over the services, and opens a folder or a file, or else what was open last. */
  public MainWindow(
      Stage stage,
      Services services,
      ReadFilter filter,
      Desktop desktop,
      Optional<OpenRequest> request) {
    this.stage = stage;
    workspace = new Workspace(services, pump::wake, filter);
    Library library = workspace.library();
    Settings settings = workspace.settings();
    Executor main = workspace.pipeline().inbox();
    browser =
        new BrowserViewModel(
            library,
            workspace.statuses(),
            settings,
            background,
            answer -> {
              main.execute(answer);
              pump.hurry();
            });
    tiles =
        new TilesViewModel(
            browser,
            library,
            workspace.statuses(),
            workspace.thumbnails(),
            settings,
            background,
            main);
    // Before the first control, which would load JavaFX's own theme.
    Theme theme = new Theme(settings);
    Toasts toasts = new Toasts();
    Questions questions = new Questions(stage);
    Messages messages = new Messages(toasts, workspace);
    files = new FileActions(workspace, browser, desktop, toasts);
    request.ifPresentOrElse(files::open, browser::restore);

    preview = new PreviewViewModel(workspace.pipeline().renderer());
    preview.setReadFiles(shown -> Outputs.readWith(shown, workspace.pipeline().compiler()));
    preview.darkProperty().bind(theme.light.not());
    Review review =
        new Review(
            preview,
            browser.selection(),
            workspace.pipeline(),
            workspace.held(),
            library,
            workspace.marks(),
            reviewing);
    PreviewFeed feed = new PreviewFeed(workspace, browser.selection(), preview, review);
    ReadAhead readAhead = new ReadAhead(workspace, browser);
    browser.selection().onChange(change -> readAhead.selectionChanged());
    LightFeed.connect(workspace, preview);
    groups =
        new GroupsViewModel(
            workspace.pipeline(), workspace.held(), workspace.statuses(), workspace.savedGroups());
    Dialogs dialogs = new Dialogs(questions, workspace, desktop);
    MarkBook book = workspace.marks();
    WindowShell shell =
        new WindowShell(
            files,
            new RootActions(book, browser, desktop, toasts),
            new MarkActions(book, browser, questions),
            questions,
            review);
    AssetActions assets = new AssetActions(workspace, browser, feed, groups, dialogs);

    MonitorPane monitor =
        new MonitorPane(workspace.monitored(), library, browser.selection(), background, shell);
    assets.attach(monitor);
    tiles.countsShownProperty().bind(monitor.openProperty());
    jobs = new Jobs(toasts);
    Bitmaps bitmaps = new Bitmaps(workspace.pipeline().compiler(), workspace.pipeline().renderer());
    TakeOut takeOut =
        new TakeOut(
            new TakeOutTools(browser, bitmaps, settings, desktop, questions, toasts, jobs),
            library,
            workspace.errands());
    MainActions actions =
        new MainActions(
            browser,
            shell,
            new ListActions(book, browser, questions, toasts),
            takeOut,
            assets,
            monitor);
    monitor.addButtons(actions.pin, actions.unload, actions.reload);
    ContextMenu assetMenu = new ContextMenu();
    ContextMenu placeMenu = new ContextMenu();
    BrowserPane browserPane =
        new BrowserPane(
            tiles,
            List.of(actions.openFolder, actions.roots.additions().get(0)),
            assetMenu,
            takeOut.drag,
            shell);
    browserPane.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> monitor.clearSelection());
    browserPane.addEventFilter(ContextMenuEvent.ANY, event -> monitor.clearSelection());
    Sidebar sidebar =
        new Sidebar(
            new PlacesViewModel(
                library, workspace.statuses(), browser.formatsProperty(), background, main),
            browser,
            groups,
            actions.roots.additions(),
            placeMenu,
            shell);
    ReviewPane tools = new ReviewPane(review, desktop, shell);
    PreviewPane previewPane = new PreviewPane(preview, tools::around, tools::menuItems);
    previewPane.setId("preview");
    StackPane previewPlace = new StackPane(new StackPane(previewPane, unloadedNote(feed, actions)));
    FullPreview full = new FullPreview(previewPlace, browser.selection(), browserPane::focus);
    browserPane.onOpen(full.toggle::run);
    DetailsPane details =
        new DetailsPane(
            new DetailsViewModel(
                library,
                workspace.pipeline(),
                workspace.statuses(),
                browser.selection(),
                browser.formatsProperty()),
            new PartsPane(preview),
            actions.marks,
            shell);
    TopBar topBar = new TopBar(browser, tiles, book::marks, actions, browserPane::focus);
    MainMenus menus = new MainMenus(workspace, browser, tiles, theme, dialogs, files);
    Runnable fillMenus =
        () -> {
          menus.fill(
              actions,
              topBar,
              sidebar,
              browserPane,
              monitor,
              previewPane,
              full.toggle,
              stage::close);
          actions.fillContextMenu(assetMenu);
          actions.fillPlaceMenu(placeMenu);
        };

    layout =
        new WindowLayout(stage, settings, sidebar, browserPane, previewPlace, details, monitor);
    layout.followView(tiles.tableViewProperty());
    Scene scene =
        layout.scene(
            new VBox(menus.bar(), topBar, jobs, messages.banners()),
            new StatusBar(workspace),
            full,
            toasts,
            Theme.stylesheets());
    WindowInput.install(scene, actions, files::open, menus::showShortcuts);
    stage.getIcons().setAll(Theme.icons());
    stage.setScene(scene);
    stage
        .titleProperty()
        .bind(
            browser
                .placeProperty()
                .map(
                    place ->
                        place.trail().stream().findFirst().map(name -> name + " – ").orElse("")
                            + "Backlot"));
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
          layout.holdWhileOpening(
              () -> {
                workspace.warmUp();
                WarmUp.controls(stage, monitor::buildQueue);
              });
          browserPane.focus();
          HeadStart.afterNextFrame(
              scene,
              () -> {
                fillMenus.run();
                book.start();
              });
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

  public TilesViewModel tiles() {
    return tiles;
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
        && workspace.marks().isIdle()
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

  private void saveLayout() {
    browser.save();
    layout.save();
    workspace.settings().set(Setting.TILE_SIZE, tiles.tileSizeProperty().get());
  }

  /** Saves the layout, and ends every load, thread and worker. */
  @Override
  public void close() {
    saveLayout();
    jobs.close();
    pump.close();
    preview.close();
    workspace.close();
    background.shutdown();
    reviewing.shutdown();
  }
}
