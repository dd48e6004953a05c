package dev.backlot.render;

import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;

/**
 * One model on a stage.
 *
 * @param up the model's axis that is turned to point up
 */
public record Actor(TexturedModel content, ModelFacts.Up up, Pose pose, Visibility visibility) {
  /** Returns the whole model, upright and at rest. */
  public static Actor of(TexturedModel content) {
    return new Actor(content, content.model().facts().up(), Pose.REST, Visibility.ALL);
  }

  public Model model() {
    return content.model();
  }
}
