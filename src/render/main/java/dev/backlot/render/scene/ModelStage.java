package dev.backlot.render.scene;

import java.util.List;

/**
 * Models, seen through a camera. One stays where its file puts it; several stand side by side.
 *
 * @param inCells whether each is scaled into a cell of a square grid instead, so that none moves
 *     when another changes
 */
public record ModelStage(
    List<ShownModel> shownModels, Camera camera, ViewSettings settings, boolean inCells)
    implements RenderScene {
  public ModelStage(List<ShownModel> shownModels, Camera camera, ViewSettings settings) {
    this(shownModels, camera, settings, false);
  }

  public ModelStage seenBy(Camera other) {
    return new ModelStage(shownModels, other, settings, inCells);
  }

  public ModelStage {
    shownModels = List.copyOf(shownModels);
  }

  /** Returns whether any model has a simplified form to draw while the camera moves. */
  public boolean hasStandIns() {
    return shownModels.stream().anyMatch(shownModel -> !shownModel.model().standIns().isEmpty());
  }
}
