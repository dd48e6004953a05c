package dev.backlot.ui.common;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.skin.TableHeaderRow;
import javafx.scene.image.Image;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import org.jspecify.annotations.Nullable;

/**
 * A drag of the browser's selection. Other programs get its files; the sidebar asks for the
 * selection.
 */
public final class SelectionDrag {
  private static final DataFormat FORMAT = new DataFormat("application/x-backlot-selection");

  private final Supplier<CompletableFuture<List<File>>> source;
  private @Nullable CompletableFuture<List<File>> files;

  /** Takes the way to the selection's files, which may first have to be unpacked. */
  public SelectionDrag(Supplier<CompletableFuture<List<File>>> source) {
    this.source = source;
  }

  /** Keeps a drag from starting on a node until its files are there. */
  public void holdBackUntilReady(Node node) {
    node.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> files = null);
    node.addEventFilter(
        MouseEvent.MOUSE_DRAGGED,
        event -> {
          if (event.isDragDetect()
              && Stream.iterate((Node) event.getTarget(), Objects::nonNull, Node::getParent)
                  .noneMatch(
                      above -> above instanceof ScrollBar || above instanceof TableHeaderRow)) {
            files = files == null ? source.get() : files;
          }
        });
    node.addEventHandler(
        MouseEvent.MOUSE_DRAGGED,
        event -> event.setDragDetect(event.isDragDetect() && (files == null || files.isDone())));
  }

  public void start(Node node, Optional<Image> picture) {
    List<File> ready = files == null ? List.of() : files.getNow(List.of());
    // Never MOVE, which would take the file out of the library.
    Dragboard board = node.startDragAndDrop(TransferMode.COPY);
    board.setContent(
        ready.isEmpty()
            ? Map.of(FORMAT, "selection")
            : Map.of(FORMAT, "selection", DataFormat.FILES, ready));
    picture.ifPresent(board::setDragView);
  }

  /** Tells whether a drag is one of these, and from this window. */
  public static boolean is(DragEvent event) {
    return event.getGestureSource() != null && event.getDragboard().hasContent(FORMAT);
  }

  /** Returns the files that are dragged in from elsewhere. */
  public static List<Path> filesFromOutside(DragEvent event) {
    return is(event) || !event.getDragboard().hasFiles()
        ? List.of()
        : event.getDragboard().getFiles().stream().map(File::toPath).toList();
  }
}
