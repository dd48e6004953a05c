package dev.backlot.ui.shell;

import dev.backlot.base.Threads;
import dev.backlot.startup.HeadStart;
import dev.backlot.startup.WarmUp;
import dev.backlot.takeout.files.Outputs;
import dev.backlot.takeout.image.Bitmaps;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.browser.TilesViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Toasts;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.marks.ListActions;
import dev.backlot.ui.marks.MarkActions;
import dev.backlot.ui.marks.RootActions;
import dev.backlot.ui.monitor.GroupFloor;
import dev.backlot.ui.monitor.MonitorActions;
import dev.backlot.ui.monitor.MonitorViewModel;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.ui.review.PreviewSettings;
import dev.backlot.ui.review.PreviewSubject;
import dev.backlot.ui.review.ReadAhead;
import dev.backlot.ui.takeout.ExportDialog;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.stage.Stage;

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
    CompletableFuture<Boolean> panesDue =
        request.filter(OpenRequest::isFile).isPresent()
            ? new CompletableFuture<>()
            : CompletableFuture.completedFuture(true);
    workspace.indexAfter(panesDue);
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
            new ExportDialog(
                tools,
                library,
                preview.stage.parts::narrowed,
                subject::stageVariantOf,
                (source, draft) ->
                    subject.trial.set(
                        draft == null ? null : new PreviewSubject.Trial(source, draft))),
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
        theme,
        panesDue);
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

  private void build(MainMenus menus, Theme theme, CompletableFuture<Boolean> panesDue) {
    WindowPanes panes = new WindowPanes(this, menus, subject, background, panesDue);
    WindowSize size = new WindowSize(stage, workspace.settings());
    size.restore();
    Scene scene = HeadStart.scene(panes, stage.getWidth(), stage.getHeight(), Theme.stylesheets());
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
    Widgets.onChange(
        () -> {
          if (stage.isFocused()) {
            workspace.refreshStored();
          } else if (stage.isShowing()) {
            saveLayout();
          }
        },
        stage.focusedProperty());
    stage.setOnShown(
        event -> {
          size.holdWhileOpening(
              () -> {
                workspace.warmUp();
                WarmUp.controls(stage);
              });
          HeadStart.afterPicture(scene, preview.loop.shown, panesDue);
          var unused =
              panesDue.thenRun(
                  () -> {
                    HeadStart.afterNextFrame(
                        scene,
                        () -> {
                          panes.focusBrowser();
                          panes.addActions(actions, theme.light, stage::close);
                          workspace.startMarks();
                        });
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
    return !actions.isEmpty()
        && files.isIdle()
        && workspace.marks().isIdle()
        && browser.isSettled()
        && workspace.thumbnails().isIdle()
        && workspace.pipeline().assets().pending() == 0
        && preview.loop.settled.get();
  }

  private boolean pump(Duration budget) {
    return workspace.pump(budget);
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
