package dev.backlot.startup;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Group;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.util.Subscription;

/**
 * Gives the window's first frame its tiles and their thumbnails. Each frame that it would otherwise
 * take to get there is slow while JavaFX is cold, and slower beside the preview's first picture.
 */
public final class HeadStart {
  private static final Duration STEP = Duration.ofMillis(60);

  /** How long the other panes wait for the preview. */
  private static final double PATIENCE_MILLIS = 600;

  private HeadStart() {}

  /**
   * Makes the window's scene. JavaFX styles a subtree anew for each stylesheet that is added. So
   * those come first, and the panes join the scene last.
   */
  public static Scene scene(Parent root, double width, double height, List<String> stylesheets) {
    Scene scene = new Scene(new Group(), width, height);
    scene.getStylesheets().addAll(stylesheets);
    scene.setRoot(root);
    return scene;
  }

  /**
   * Call just before the window is shown.
   *
   * @param pump does the main thread's work for at most so long
   * @param listed whether the browser has its first results
   * @param previewing switched off until the first frame is on its way
   */
  public static void give(
      Scene scene, Consumer<Duration> pump, BooleanSupplier listed, BooleanProperty previewing) {
    previewing.set(false);
    pump.accept(STEP);
    scene.getRoot().applyCss();
    for (long end = System.nanoTime() + STEP.toNanos();
        !listed.getAsBoolean() && System.nanoTime() < end;
        LockSupport.parkNanos(1_000_000)) {
      pump.accept(STEP);
    }
    // The grid asks for its thumbnails as it is laid out, and they are read while the window opens.
    scene.getRoot().layout();
    beforeNextFrame(scene, () -> pump.accept(STEP));
    afterNextFrame(scene, () -> previewing.set(true));
  }

  /**
   * Completes a future once the preview's first picture is on its way to the screen, or has been
   * too long in coming.
   */
  public static void afterPicture(
      Scene scene, ObservableValue<?> picture, CompletableFuture<Boolean> due) {
    if (!due.isDone()) {
      PauseTransition patience = new PauseTransition(javafx.util.Duration.millis(PATIENCE_MILLIS));
      patience.setOnFinished(event -> due.complete(true));
      patience.play();
      Subscription watching =
          picture.subscribe(
              shown -> {
                if (shown != null) {
                  // A painted frame reaches the screen through the FX thread, by the frame after
                  // it.
                  afterNextFrame(scene, () -> afterNextFrame(scene, () -> due.complete(true)));
                }
              });
      var unused = due.thenRun(watching::unsubscribe);
    }
  }

  /** Puts a step off until the next frame is on its way. */
  public static void afterNextFrame(Scene scene, Runnable step) {
    beforeNextFrame(scene, () -> Platform.runLater(step));
  }

  private static void beforeNextFrame(Scene scene, Runnable step) {
    scene.addPreLayoutPulseListener(
        new Runnable() {
          @Override
          public void run() {
            scene.removePreLayoutPulseListener(this);
            step.run();
          }
        });
    Platform.requestNextPulse();
  }
}
