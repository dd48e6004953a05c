package dev.backlot.bench;

import dev.backlot.catalog.Catalog;
import dev.backlot.ui.NoDesktop;
import dev.backlot.ui.shell.MainWindow;
import dev.backlot.workspace.Services;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.ReadFilter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.stage.Stage;

/** The real window in the benchmark's own process, driven from the benchmark's thread. */
final class OpenWindow implements AutoCloseable {
  /** What the launcher gives the window's Java. */
  static final List<String> JAVA_OPTIONS =
      List.of("@src/tools/dist/lib/common.options", "@src/tools/dist/lib/window.options");

  private static final long PATIENCE_SECONDS = 600;

  final MainWindow window;

  /** JavaFX must have been started. */
  OpenWindow(Path cache, Inputs inputs) throws IOException {
    this(cache, inputs.newFolder());
  }

  OpenWindow(Path cache, Path config) {
    Services services = new Services(cache, config);
    window =
        get(
            () -> {
              MainWindow made =
                  new MainWindow(
                      new Stage(), services, ReadFilter.NONE, new NoDesktop(), Optional.empty());
              made.stage.show();
              return made;
            });
  }

  static void startJavaFx() {
    Platform.startup(() -> {});
    Platform.setImplicitExit(false);
  }

  static <T> T get(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Platform::runLater).join();
  }

  static void run(Runnable work) {
    CompletableFuture.runAsync(work, Platform::runLater).join();
  }

  /** Waits until the FX thread finds a condition true. It asks every few milliseconds. */
  static void await(BooleanSupplier condition) throws InterruptedException, TimeoutException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!get(condition::getAsBoolean)) {
      if (System.nanoTime() - deadline > 0) {
        throw new TimeoutException("The window did not get there.");
      }
      Thread.sleep(2);
    }
  }

  Workspace workspace() {
    return window.workspace;
  }

  Catalog catalog() {
    return workspace().library().here().get(0);
  }

  void open(Path path) throws Exception {
    run(() -> window.open(path));
    await(window::isLoaded);
  }

  Node node(String id) {
    return window.stage.getScene().lookup("#" + id);
  }

  void submit(String name, List<Path> files) {
    run(() -> window.loadGroup(name, files));
  }

  boolean isDone(String group) {
    return workspace().held().group(group).orElseThrow().isDone()
        && workspace().statuses().countUnderWay() == 0;
  }

  void unloadAll() throws Exception {
    run(() -> workspace().held().unloadAll());
    await(() -> workspace().statuses().all().isEmpty());
  }

  @Override
  public void close() {
    run(
        () -> {
          window.stage.close();
          window.close();
        });
  }
}
