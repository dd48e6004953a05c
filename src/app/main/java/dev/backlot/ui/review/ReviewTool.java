package dev.backlot.ui.review;

import dev.backlot.ui.common.Action;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.ui.preview.Viewport;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/**
 * A tool that adds a bar to the preview while it is open. It is made when it is first opened, and
 * listed in {@link ToolKind}.
 */
interface ReviewTool {
  /** What a tool is made from. */
  record Context(
      PreviewSubject subject,
      Viewport viewport,
      ObservableValue<Boolean> open,
      Runnable layoutChanged) {
    PreviewViewModel preview() {
      return subject.preview;
    }
  }

  /** Returns the controls of its bar. */
  default List<Node> controls() {
    return List.of();
  }

  /** Returns the pictures that share the room, given the preview's own. */
  default List<Region> pictures(Viewport viewport) {
    return List.of(viewport);
  }

  default Optional<Node> below() {
    return Optional.empty();
  }

  /**
   * Returns what the preview is to show in place of the selection, if anything. What it needs, it
   * asks the subject for on every call.
   */
  default Optional<List<PreviewItem>> replace(List<PreviewItem> selected) {
    return Optional.empty();
  }

  /** Returns actions that apply while it is open. */
  default List<Action> actions() {
    return List.of();
  }
}
