package dev.backlot.ui.shell;

import dev.backlot.compiler.UserFolders;
import dev.backlot.ipc.RunningGame;
import dev.backlot.startup.HeadStart;
import dev.backlot.system.Windows;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.workspace.Services;
import dev.backlot.workspace.loading.ReadFilter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX and the workspace, and shows the window until it is closed. */
public final class BacklotApp {
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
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
    try {
      Platform.startup(() -> {});
      Platform.setImplicitExit(false);
    } catch (RuntimeException | LinkageError e) {
      System.err.println(
          "The window cannot open: "
              + e.getMessage()
              + ". The commands work without a display: try 'backlot --help'.");
      return 1;
    }
    BacklotApp app = new BacklotApp();
    Services services = new Services(UserFolders.cache(), UserFolders.config());
    Optional<OpenRequest> request = Optional.ofNullable(path).map(OpenRequest::of);
    Windows.leaveWorkingFolder();
    var unused =
        CompletableFuture.runAsync(
                () -> app.show(services, request, screenshot, game), Platform::runLater)
            .exceptionally(
                failure -> {
                  app.status.completeExceptionally(failure);
                  return null;
                });
    Termination.onSignal(app::closeWith);
    try {
      return app.status.join();
    } finally {
      Platform.exit();
    }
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
