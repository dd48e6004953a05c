package dev.backlot.ui.common;

import dev.backlot.ui.common.Selection.Gesture;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** Turns clicks and keys into changes of the selection, as a file manager does. */
public final class SelectionInput {
  private SelectionInput() {}

  public static void press(MouseEvent event, int index, Selection<?> selection) {
    if (event.getButton() == MouseButton.PRIMARY
        && !event.isPopupTrigger()
        && !mayBeginDrag(event, index, selection)) {
      selection.choose(index, Gesture.of(event.isShiftDown(), event.isShortcutDown()));
    } else if (!selection.contains(index)) {
      selection.choose(index, Gesture.ONLY);
    }
  }

  /** Ends a press on one of several selected rows that did not become a drag of them all. */
  public static void click(MouseEvent event, int index, Selection<?> selection) {
    if (event.getButton() == MouseButton.PRIMARY
        && event.isStillSincePress()
        && mayBeginDrag(event, index, selection)) {
      selection.choose(index, Gesture.ONLY);
    }
  }

  private static boolean mayBeginDrag(MouseEvent event, int index, Selection<?> selection) {
    return !event.isShiftDown()
        && !event.isShortcutDown()
        && selection.contains(index)
        && selection.sizeProperty().get() > 1;
  }

  public static void key(KeyEvent event, int columns, int rowsOnScreen, Selection<?> selection) {
    int places =
        switch (event.getCode()) {
          case LEFT -> -1;
          case RIGHT -> 1;
          case UP -> -columns;
          case DOWN -> columns;
          case PAGE_UP -> -columns * rowsOnScreen;
          case PAGE_DOWN -> columns * rowsOnScreen;
          case HOME -> -Integer.MAX_VALUE;
          case END -> Integer.MAX_VALUE;
          default -> 0;
        };
    if (places != 0 && !event.isAltDown()) {
      selection.move(places, Gesture.of(event.isShiftDown(), false));
      event.consume();
    } else if (event.getCode() == KeyCode.A && event.isShortcutDown()) {
      selection.selectAll();
      event.consume();
    }
  }
}
