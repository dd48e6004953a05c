package dev.backlot.ui.shell;

import dev.backlot.base.Threads;
import dev.backlot.compiler.UserFolders;
import dev.backlot.ipc.RunningGame;
import dev.backlot.startup.HeadStart;
import dev.backlot.system.OpenWindows;
import dev.backlot.system.Windows;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.Services;
import dev.backlot.workspace.loading.ReadFilter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX and the workspace, and shows the window until it is closed. */
public final class BacklotApp implements OpenWindows.Receiver {
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final CompletableFuture<MainWindow> shown = new CompletableFuture<>();
  private Runnable close = () -> {};
  private int exitStatus;

  private BacklotApp() {}

  /**
   * Returns the exit status.
   *
   * @param path a folder to open, or a file to select in its folder
   * @param screenshot where to save a picture of the loaded window, which then closes
   * @param game to attach the monitor to
   */
  public static int open(
      @Nullable Path path, @Nullable Path screenshot, @Nullable RunningGame game) {
    BacklotApp app = new BacklotApp();
    Optional<OpenRequest> request = Optional.ofNullable(path).map(OpenRequest::of);
    CompletableFuture<Services> services =
        CompletableFuture.supplyAsync(
            () -> {
              Services made = new Services(UserFolders.cache(), UserFolders.config());
              request
                  .filter(OpenRequest::isFile)
                  .ifPresent(file -> made.firstLook.start(file.path()));
              return made;
            },
            work -> Threads.named("backlot-prepare").newThread(work).start());
    try {
      Platform.startup(() -> {});
      Platform.setImplicitExit(false);
    } catch (RuntimeException | LinkageError e) {
      System.err.println(
          "The window cannot open: "
              + e.getMessage()
              + ". The commands work without a display: try 'backlot --help'.");
      services.join().close();
      return 1;
    }
    Windows.leaveWorkingFolder();
    var unused =
        services
            .thenAcceptAsync(made -> app.show(made, request, screenshot, game), Platform::runLater)
            .exceptionally(
                failure -> {
                  app.status.completeExceptionally(failure);
                  return null;
                });
    Termination.onSignal(app::closeWith);
    try (OpenWindows.Listening socket = screenshot == null ? app.listen() : null) {
      return app.status.join();
    } catch (IOException e) {
      // The next start removes a socket that is left.
      return app.status.join();
    } finally {
      Platform.exit();
    }
  }

  private OpenWindows.Listening listen() throws IOException {
    OpenWindows.Listening socket = new OpenWindows(UserFolders.config()).listen(this);
    var unused =
        shown.thenAcceptAsync(
            window ->
                Widgets.onChange(
                    () -> {
                      if (window.stage.isFocused()) {
                        window.workspace.errands().execute(socket::prefer);
                      }
                    },
                    window.stage.focusedProperty()),
            Platform::runLater);
    return socket;
  }

  /** A window that is still opening takes a path as soon as it is there. */
  @Override
  public void awaitReady() {
    if (shown.isDone()) {
      CompletableFuture.runAsync(() -> {}, Platform::runLater).join();
    }
  }

  @Override
  public void open(Path path) {
    OpenRequest request = OpenRequest.of(path);
    var unused =
        shown.thenAccept(
            window -> {
              if (request.isFile()) {
                window.workspace.prepare(request.path());
              }
              Platform.runLater(() -> window.raise(request));
            });
  }

  private void show(
      Services services,
      Optional<OpenRequest> request,
      @Nullable Path screenshot,
      @Nullable RunningGame game) {
    Stage stage = new Stage();
    MainWindow window =
        new MainWindow(stage, services, ReadFilter.NONE, new SystemDesktop(stage), request);
    close = stage::close;
    Optional.ofNullable(game).ifPresent(window.workspace.monitored()::attach);
    stage.setOnHidden(
        event -> {
          try {
            window.close();
          } finally {
            status.complete(exitStatus);
          }
        });
    BrowserViewModel browser = window.browser;
    HeadStart.give(
        stage.getScene(),
        window.workspace::pump,
        () ->
            browser.placeProperty().get().root().isEmpty()
                || !browser.resultsProperty().get().isEmpty(),
        browser.selectsFirstProperty());
    stage.show();
    shown.complete(window);
    if (screenshot != null) {
      exitStatus = 1;
      var unused = Screenshot.whenLoaded(window, screenshot).thenAccept(this::closeWith);
    }
  }

  private void closeWith(int exit) {
    Platform.runLater(
        () -> {
          exitStatus = exit;
          close.run();
        });
  }
}
