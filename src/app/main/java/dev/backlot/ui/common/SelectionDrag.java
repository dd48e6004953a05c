package dev.backlot.ui.common;

import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;

/**
 * A drag of the browser's selection. It carries nothing: whoever takes it asks for the selection.
 */
public final class SelectionDrag {
  private static final DataFormat FORMAT = new DataFormat("application/x-backlot-selection");

  private SelectionDrag() {}

  public static void start(Node source, Optional<Image> picture) {
    Dragboard board = source.startDragAndDrop(TransferMode.COPY);
    board.setContent(Map.of(FORMAT, "selection"));
    picture.ifPresent(board::setDragView);
  }

  /** Tells whether a drag is one of these, and from this window. */
  public static boolean is(DragEvent event) {
    return event.getGestureSource() != null && event.getDragboard().hasContent(FORMAT);
  }
}
