package dev.backlot.startup;

import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.layout.Pane;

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
}
