package dev.backlot.startup;

import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;

/** Keeps hidden controls out of the scene until they are first shown, as JavaFX styles them too. */
public final class LazyContent {
  private LazyContent() {}

  public static Tab tab(String title, Node content) {
    Tab tab = new Tab(title);
    tab.selectedProperty().addListener((property, before, after) -> tab.setContent(content));
    return tab;
  }

  public static void fillWhenVisible(Pane pane, Node... children) {
    pane.visibleProperty()
        .subscribe(
            visible -> {
              if (visible && pane.getChildren().isEmpty()) {
                pane.getChildren().addAll(children);
                pane.applyCss();
              }
            });
  }

  /** Returns the place of a pane that is made once a stage has completed, on the FX thread. */
  public static StackPane after(CompletionStage<?> due, Supplier<Node> pane) {
    StackPane place = new StackPane();
    due.thenRun(() -> place.getChildren().add(pane.get()))
        .exceptionally(
            fault -> {
              Thread.currentThread()
                  .getUncaughtExceptionHandler()
                  .uncaughtException(Thread.currentThread(), fault);
              return null;
            });
    return place;
  }
}
