package dev.backlot.ui.shell;

import dev.backlot.base.Threads;
import dev.backlot.startup.HeadStart;
import dev.backlot.startup.WarmUp;
import dev.backlot.takeout.files.Outputs;
import dev.backlot.takeout.image.Bitmaps;
import dev.backlot.ui.browser.BrowserPane;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.browser.TilesViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.ui.common.Splits;
import dev.backlot.ui.common.Toasts;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.common.WindowKeys;
import dev.backlot.ui.details.DetailsPane;
import dev.backlot.ui.details.DetailsViewModel;
import dev.backlot.ui.marks.ListActions;
import dev.backlot.ui.marks.MarkActions;
import dev.backlot.ui.marks.RootActions;
import dev.backlot.ui.monitor.GroupFloor;
import dev.backlot.ui.monitor.MonitorActions;
import dev.backlot.ui.monitor.MonitorPane;
import dev.backlot.ui.monitor.MonitorViewModel;
import dev.backlot.ui.preview.PartsPane;
import dev.backlot.ui.preview.PreviewPane;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.ui.problems.ProblemsPane;
import dev.backlot.ui.problems.ProblemsViewModel;
import dev.backlot.ui.review.PreviewSettings;
import dev.backlot.ui.review.PreviewSubject;
import dev.backlot.ui.review.ReadAhead;
import dev.backlot.ui.review.ReviewPane;
import dev.backlot.ui.sidebar.PlacesViewModel;
import dev.backlot.ui.sidebar.Sidebar;
import dev.backlot.ui.takeout.Handovers;
import dev.backlot.ui.takeout.Jobs;
import dev.backlot.ui.takeout.TakeOutTools;
import dev.backlot.workspace.Services;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.library.Place;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.ReadFilter;
import dev.backlot.workspace.monitor.MonitorSource;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;

/** Makes the workspace and the panes, and joins them in a stage. The caller shows and closes it. */
public final class MainWindow implements AutoCloseable {
  public final Stage stage;
  public final Workspace workspace;
  public final BrowserViewModel browser;
  public final TilesViewModel tiles;
  public final PreviewViewModel preview;
  public final MonitorViewModel monitor;

  private final FxPump pump = new FxPump(this::pump);
  private final ExecutorService background = Threads.pool("backlot-sort", 2);
  private final ExecutorService reviewing = Threads.pool("backlot-review", 2);
  private final List<Action> actions = new ArrayList<>();
  private final PreviewSubject subject;
  private final FileActions files;
  private final AssetActions assets;
  private final Jobs jobs;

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
    AssetPipeline pipeline = workspace.pipeline();
    MarkBook book = workspace.marks();
    browser =
        new BrowserViewModel(
            library,
            workspace.statuses(),
            settings,
            background,
            answer -> {
              pipeline.inbox().execute(answer);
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
            pipeline.inbox());
    // Before the first control, which would load JavaFX's own theme.
    Theme theme = new Theme(settings);
    Toasts toasts = new Toasts();
    Questions questions = new Questions(stage);
    files = new FileActions(workspace, browser, desktop, toasts);
    request.ifPresentOrElse(files::open, browser::restore);

    preview =
        new PreviewViewModel(
            pipeline.renderer(), desktop, shown -> Outputs.readWith(shown, pipeline.compiler()));
    theme.light.subscribe(light -> preview.dark.set(!light));
    PreviewSettings.connect(preview, settings, library);
    subject =
        new PreviewSubject(
            preview,
            browser.selection(),
            pipeline,
            workspace.held(),
            library,
            book,
            workspace.thumbnails(),
            reviewing);
    ReadAhead.start(pipeline, workspace.held(), browser);
    monitor = new MonitorViewModel(workspace.monitored(), background);
    followGroups();

    jobs = new Jobs(toasts);
    TakeOutTools tools =
        new TakeOutTools(
            browser,
            new Bitmaps(pipeline.compiler(), pipeline.renderer()),
            settings,
            desktop,
            questions,
            toasts,
            jobs);
    assets =
        new AssetActions(
            workspace,
            browser,
            subject,
            new MonitorActions(monitor, workspace.held(), book),
            questions);
    WindowShell shell =
        new WindowShell(
            browser,
            files,
            new RootActions(book, browser, desktop, toasts),
            new MarkActions(book, browser, questions),
            subject);
    build(
        new MainMenus(
            shell,
            assets,
            new ListActions(book, browser, questions, toasts),
            tools,
            new Handovers(tools, workspace.errands()),
            tiles,
            new WindowLayout(browser, monitor.shown)),
        theme);
  }

  /**
   * A group is chosen by going to it, and is on the floor in Monitor, or while none of its members
   * is selected.
   */
  private void followGroups() {
    ObservableValue<Place> place = browser.placeProperty();
    Widgets.onChange(
        () -> {
          if (place.getValue().kind() == Place.Kind.GROUP) {
            monitor.choose(place.getValue().name());
          } else if (!monitor.attached.get()) {
            monitor.shown.set(false);
          }
        },
        place);
    Widgets.onChange(
        () -> {
          MonitorSource.Group group = monitor.chosenGroup.get();
          if (place.getValue().kind() == Place.Kind.GROUP && group != null) {
            browser.go(Place.group(group.facts().name()));
          } else if (place.getValue().kind() == Place.Kind.GROUP
              && !monitor.shown.get()
              && monitor.groups.get().stream()
                  .noneMatch(line -> line.facts().name().equals(place.getValue().name()))) {
            browser.leaveGroup();
          }
        },
        monitor.chosenGroup,
        monitor.shown);
    tiles.countsShownProperty().bind(monitor.groups.map(groups -> !groups.isEmpty()));
    var unused =
        new GroupFloor(
            monitor,
            workspace.pipeline(),
            workspace.held(),
            subject,
            preview.stage,
            Bindings.createBooleanBinding(
                () ->
                    monitor.shown.get()
                        || (place.getValue().kind() == Place.Kind.GROUP
                            && browser.selection().sizeProperty().get() == 0),
                monitor.shown,
                place,
                browser.selection().sizeProperty()));
  }

  private void build(MainMenus menus, Theme theme) {
    WindowShell shell = menus.shell();
    Library library = workspace.library();
    Executor main = workspace.pipeline().inbox();
    Splits splits = new Splits(workspace.settings());
    Toasts toasts = menus.tools().toasts();
    BrowserPane browserPane =
        new BrowserPane(tiles, menus::onAssets, new SelectionDrag(menus.handovers()::forDrag));
    ProblemsViewModel problems =
        new ProblemsViewModel(
            library, browser.searchProperty(), workspace.settings(), background, main);
    PreviewPane previewPane = new PreviewPane(preview);
    ReviewPane review = new ReviewPane(subject, previewPane.viewport, shell);
    previewPane.fill(review, review.menu);
    preview.hint.bind(
        Bindings.createStringBinding(
            () ->
                monitor.shown.get() || browser.resultsProperty().get().isEmpty()
                    ? ""
                    : "Select an asset to see it here.",
            monitor.shown,
            browser.resultsProperty()));
    menus
        .layout()
        .fill(
            new WindowLayout.Panes(
                new Sidebar(
                    new PlacesViewModel(
                        library,
                        workspace.statuses(),
                        monitor,
                        problems,
                        browser.formatsProperty(),
                        background,
                        main),
                    browser,
                    Action.menu("Add to the library", shell.roots().additions()),
                    menus::onPlace,
                    shell),
                browserPane,
                new StackPane(previewPane, unloadedNote()),
                new DetailsPane(
                    new DetailsViewModel(
                        library,
                        workspace.pipeline(),
                        workspace.statuses(),
                        browser.selection(),
                        browser.formatsProperty(),
                        background),
                    new PartsPane(preview),
                    shell.marks(),
                    menus.deliveries(1).get(0),
                    shell),
                () -> new ProblemsPane(problems, shell),
                () ->
                    new MonitorPane(
                        assets.monitor(),
                        List.of(
                            Widgets.shownWhile(assets.pin().tool("Pin"), monitor.attached.not()),
                            Widgets.shownWhile(
                                assets.unload().tool("Unload"), monitor.attached.not()),
                            assets.reload().tool("Reload")),
                        splits,
                        shell),
                () -> new Welcome(files, library.changed())),
            splits);
    TopBar topBar =
        new TopBar(menus, new SearchBox(browser, library, background, browserPane::focus));
    MenuBar menuBar =
        new MenuBar(
            Stream.of("_File", "_Edit", "_View", "_Library", "_Help")
                .map(Menu::new)
                .toArray(Menu[]::new));
    menuBar.setUseSystemMenuBar(true);
    ObservableValue<Boolean> framed = menus.layout().full.not();
    ObservableValue<Boolean> begun =
        Bindings.createBooleanBinding(
            () ->
                framed.getValue()
                    && (monitor.shown.get()
                        || !browser.placeProperty().get().equals(Place.NOWHERE)),
            framed,
            monitor.shown,
            browser.placeProperty());
    toasts.setContent(new StackPane(menus.layout(), jobs.view));
    WindowSize size = new WindowSize(stage, workspace.settings());
    size.restore();
    Scene scene =
        HeadStart.scene(
            new BorderPane(
                toasts,
                new VBox(
                    menuBar,
                    Widgets.shownWhile(topBar, begun),
                    new Messages(toasts, workspace).banners()),
                null,
                Widgets.shownWhile(new StatusLine(workspace, assets.monitor()), begun),
                null),
            stage.getWidth(),
            stage.getHeight(),
            Theme.stylesheets());
    WindowInput.install(scene, browser.history(), files::open);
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
          size.holdWhileOpening(
              () -> {
                workspace.warmUp();
                WarmUp.controls(stage);
              });
          browserPane.focus();
          HeadStart.afterNextFrame(
              scene,
              () -> {
                List<Action> bar =
                    menus.bar(
                        previewPane.savePicture(false),
                        topBar.focusSearch,
                        theme.light,
                        this::actions,
                        stage::close);
                Stream.of(
                        bar,
                        menus.others(),
                        List.of(browserPane.sortMenu(), review.menu),
                        previewPane.menus(),
                        List.of(previewPane.savePicture(true)))
                    .forEach(actions::addAll);
                Menus.fill(menuBar, bar);
                WindowKeys.install(scene, this::actions, bar);
                workspace.startMarks();
              });
        });
  }

  /** Returns every action, by menu; none until the first frame. */
  public List<Action> actions() {
    return List.copyOf(actions);
  }

  /** Opens a folder, or a file's folder with that file selected. */
  public void open(Path path) {
    files.open(path);
  }

  /** Comes to the front, and shows what another start was asked for. */
  void raise(OpenRequest request) {
    stage.setIconified(false);
    stage.toFront();
    stage.requestFocus();
    monitor.shown.set(false);
    if (workspace.library().find(request.path()).isPresent()) {
      browser.reveal(request.path());
    } else {
      files.open(request);
    }
  }

  /** Queues files as a group. */
  public void loadGroup(String name, List<Path> members) {
    assets.submit(name, members);
  }

  /** Returns whether the tiles in view and the preview show all that they will. */
  public boolean isLoaded() {
    return files.isIdle()
        && workspace.marks().isIdle()
        && browser.isSettled()
        && workspace.thumbnails().isIdle()
        && workspace.pipeline().assets().pending() == 0
        && preview.loop.settled.get();
  }

  private boolean pump(Duration budget) {
    return workspace.pump(budget);
  }

  private Node unloadedNote() {
    VBox note = Widgets.emptyState(Feather.LOG_OUT, "Unloaded", "The file is untouched.");
    note.getChildren().add(new Action("Load again", subject::followSelection).button("Load again"));
    note.visibleProperty().bind(subject.unloaded);
    return Widgets.styled(note, "cover");
  }

  private void saveLayout() {
    browser.save();
    new WindowSize(stage, workspace.settings()).save();
    workspace.settings().set(Setting.TILE_SIZE, tiles.tileSizeProperty().get());
  }

  /** Saves the layout, and ends every load, thread and worker. */
  @Override
  public void close() {
    saveLayout();
    jobs.close();
    pump.close();
    monitor.chosenGroup.set(null);
    subject.close();
    workspace.close();
    background.shutdown();
    reviewing.shutdown();
  }
}
