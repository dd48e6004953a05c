package dev.backlot.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.backlot.asset.Assets;
import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.stage.Stage;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** The base of tests that drive a window. It needs no display. */
public abstract class Fx extends FxRobot {
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("backlot.patience", 60));

  /**
   * A style that cannot be applied and a listener that throws are only logged. The field keeps the
   * loggers alive.
   */
  private static final List<Logger> LOGS =
      List.of(Logger.getLogger("javafx.css"), Logger.getLogger(Assets.class.getName()));

  private final List<String> warnings = new CopyOnWriteArrayList<>();

  static {
    System.setProperty("testfx.robot", "glass");
    System.setProperty("testfx.headless", "true");
    System.setProperty("testfx.robot.write_sleep", "0");
    System.setProperty("testfx.robot.move_max_count", "2");
    System.setProperty("prism.order", "sw");
    System.setProperty("headless.geometry", "1600x1000-32");
  }

  /** Fills and shows a new window on the FX thread. */
  protected static Stage openStage(Consumer<Stage> fill) throws TimeoutException {
    FxToolkit.registerPrimaryStage();
    Platform.setImplicitExit(false);
    return onFx(
        () -> {
          Stage stage = new Stage();
          fill.accept(stage);
          stage.show();
          stage.requestFocus();
          return stage;
        });
  }

  /** Returns what the FX thread computes. */
  public static <T> T onFx(Callable<T> work) {
    return WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), work);
  }

  /**
   * Waits until assertions made on the FX thread hold. A row, a cell or a node that they reach for
   * may come a pulse later, so its absence is waited out too.
   */
  protected static void eventually(Runnable assertions) {
    ThrowingRunnable once =
        () -> {
          AssertionError failure =
              onFx(
                  () -> {
                    try {
                      assertions.run();
                      return null;
                    } catch (AssertionError e) {
                      return e;
                    } catch (IndexOutOfBoundsException | NoSuchElementException notYet) {
                      return new AssertionError(notYet);
                    }
                  });
          if (failure != null) {
            throw failure;
          }
        };
    await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(20, TimeUnit.MILLISECONDS)
        .untilAsserted(once);
  }

  /** Returns a node and all below it, less what is hidden. */
  public static Stream<Node> visible(Node node) {
    Stream<Node> children =
        node instanceof Parent parent
            ? parent.getChildrenUnmodifiable().stream().flatMap(Fx::visible)
            : Stream.empty();
    return node.isVisible() ? Stream.concat(Stream.of(node), children) : Stream.empty();
  }

  @BeforeEach
  protected void watchLogs() {
    LOGS.forEach(log -> log.setFilter(warning -> warnings.add(warning.getMessage())));
  }

  @AfterEach
  protected void closeWindows() throws Throwable {
    FxToolkit.cleanupStages();
    WaitForAsyncUtils.checkException();
    LOGS.forEach(log -> log.setFilter(null));
    assertThat(warnings).as("logged warnings").isEmpty();
  }
}
