package dev.backlot.render.scene;

import java.util.List;

/** Models, seen through a camera. One stays where its file puts it; several stand side by side. */
public record Stage(List<Actor> actors, Camera camera, Look look) implements Scene {
  public Stage {
    actors = List.copyOf(actors);
  }

  /** Returns whether any model has a simplified form to draw while the camera moves. */
  public boolean hasStandIns() {
    return actors.stream().anyMatch(actor -> !actor.model().standIns().isEmpty());
  }
}
