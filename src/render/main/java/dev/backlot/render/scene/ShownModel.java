package dev.backlot.render.scene;

import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Pose;
import org.joml.Matrix4d;

/**
 * One model on a stage.
 *
 * @param up the model's axis that is turned to point up
 */
public record ShownModel(
    TexturedModel content, ModelFacts.Up up, Pose pose, Visibility visibility) {
  /** Returns the whole model, upright and at rest. */
  public static ShownModel of(TexturedModel content) {
    return new ShownModel(content, content.model().facts().up(), Pose.REST, Visibility.ALL);
  }

  /** Returns a direction of the model as it lies on the stage. */
  public Vec3 onStage(Vec3 direction) {
    return Vectors.plain(upright().transformDirection(Vectors.of(direction)));
  }

  /** Returns the turn that stands it up. */
  public Matrix4d upright() {
    return Vectors.upright(up);
  }

  public Model model() {
    return content.model();
  }
}
