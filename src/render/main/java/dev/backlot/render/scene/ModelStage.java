package dev.backlot.render.scene;

import java.util.List;

/** Models, seen through a camera. One stays where its file puts it; several stand side by side. */
public record ModelStage(List<ShownModel> shownModels, Camera camera, ViewSettings settings)
    implements RenderScene {
  public ModelStage {
    shownModels = List.copyOf(shownModels);
  }

  /** Returns whether any model has a simplified form to draw while the camera moves. */
  public boolean hasStandIns() {
    return shownModels.stream().anyMatch(shownModel -> !shownModel.model().standIns().isEmpty());
  }
}
