package dev.backlot.ui.shell;

import dev.backlot.ui.browser.History;
import dev.backlot.ui.common.SelectionDrag;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;

/** The drops, mouse buttons and menu keys that belong to no pane. */
final class WindowInput {
  private static final KeyCombination MENU_KEY = KeyCombination.valueOf("Shift+F10");

  private WindowInput() {}

  static void install(Scene scene, History history, Consumer<Path> open) {
    scene.setOnDragOver(
        event -> {
          if (!SelectionDrag.is(event) && event.getDragboard().hasFiles()) {
            // Never MOVE, after which a file manager would delete the file.
            event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
          }
        });
    scene.setOnDragDropped(
        event -> {
          SelectionDrag.filesFromOutside(event).stream().findFirst().ifPresent(open);
          event.setDropCompleted(event.getDragboard().hasFiles());
        });
    scene.addEventFilter(
        MouseEvent.MOUSE_PRESSED,
        event -> {
          if (event.getButton() == MouseButton.BACK) {
            history.back();
            event.consume();
          } else if (event.getButton() == MouseButton.FORWARD) {
            history.forward();
            event.consume();
          }
        });
    // JavaFX turns these into a request for a menu on Windows alone, and the menu bar takes F10.
    scene.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          Node focused = scene.getFocusOwner();
          if (focused != null
              && (MENU_KEY.match(event) || event.getCode() == KeyCode.CONTEXT_MENU)) {
            Node at =
                focused.lookupAll(".asset-tile").stream()
                    .filter(
                        tile ->
                            tile.isVisible()
                                && tile.getPseudoClassStates()
                                    .contains(PseudoClass.getPseudoClass("chosen")))
                    .findFirst()
                    .orElse(focused);
            Bounds bounds = at.getLayoutBounds();
            Point2D inScene = at.localToScene(bounds.getCenterX(), bounds.getCenterY());
            Point2D onScreen = at.localToScreen(bounds.getCenterX(), bounds.getCenterY());
            focused.fireEvent(
                new ContextMenuEvent(
                    ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                    inScene.getX(),
                    inScene.getY(),
                    onScreen.getX(),
                    onScreen.getY(),
                    true,
                    null));
            event.consume();
          }
        });
  }
}
