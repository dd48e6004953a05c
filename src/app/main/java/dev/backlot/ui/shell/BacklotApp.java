package dev.backlot.ui.shell;

import dev.backlot.compiler.UserFolders;
import dev.backlot.workspace.Services;
import dev.backlot.workspace.loading.ReadFilter;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Starts JavaFX and the workspace side by side, and shows the window until it is closed. */
public final class BacklotApp {
  private BacklotApp() {}

  /**
   * Returns the exit status.
   *
   * @param path a folder to open, or a file to select in its folder
   * @param screenshot where to save a picture of the loaded window, which then closes
   */
  public static int open(@Nullable Path path, @Nullable Path screenshot) {
    CompletableFuture<Services> services =
        CompletableFuture.supplyAsync(
            () -> new Services(UserFolders.cache(), UserFolders.config()));
    CompletableFuture<Integer> status = new CompletableFuture<>();
    try {
      startJavaFx();
    } catch (RuntimeException | LinkageError noDisplay) {
      services.join().close();
      System.err.println(
          "The window cannot open: "
              + noDisplay.getMessage()
              + ". The commands work without a display: try 'backlot --help'.");
      return 1;
    }
    var unused =
        services
            .thenAcceptAsync(started -> show(started, path, screenshot, status), Platform::runLater)
            .exceptionally(
                failure -> {
                  status.completeExceptionally(failure);
                  return null;
                });
    try {
      return status.join();
    } finally {
      Platform.exit();
    }
  }

  private static void startJavaFx() {
    Platform.startup(() -> {});
    Platform.setImplicitExit(false);
    // Loading fonts takes a while, and need not keep the FX thread.
    var unused = CompletableFuture.runAsync(() -> new FontIcon(Feather.BOX).getLayoutBounds());
  }

  private static void show(
      Services services,
      @Nullable Path path,
      @Nullable Path screenshot,
      CompletableFuture<Integer> status) {
    Stage stage = new Stage();
    MainWindow window =
        new MainWindow(stage, services, ReadFilter.NONE, new SystemDesktop(stage), path);
    CompletableFuture<Integer> saved =
        screenshot == null
            ? CompletableFuture.completedFuture(0)
            : Screenshot.whenLoaded(window, screenshot);
    stage.setOnHidden(
        event -> {
          try {
            window.close();
          } finally {
            status.complete(saved.getNow(1));
          }
        });
    stage.show();
    if (screenshot != null) {
      var unused = saved.thenRunAsync(stage::close, Platform::runLater);
    }
  }
}
