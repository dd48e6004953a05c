package dev.backlot.render.pose;

import dev.backlot.format.Model;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import org.jspecify.annotations.Nullable;

/** Remembers the last pose of a model, since a camera moves more often than that changes. */
public final class Poses {
  private @Nullable PosedModel last;

  public PosedModel of(Model model, Pose pose) {
    if (last == null || !last.model().equals(model) || !last.pose().equals(pose)) {
      last = new PosedModel(model, pose);
    }
    return last;
  }
}
