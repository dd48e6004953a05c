package dev.backlot.ui.preview;

import dev.backlot.format.Vec3;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.ui.common.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Line;
import org.jspecify.annotations.Nullable;

/** The model's axes as the camera sees them. A click on one looks along it. */
final class AxisGizmo extends Pane {
  private static final double SIDE = 84;
  private static final double REACH = 26;
  private static final double KNOB = 16;

  private final List<Axis> axes = new ArrayList<>();

  private final class Axis {
    final Vec3 inModel;
    final Line line = new Line(SIDE / 2, SIDE / 2, 0, 0);
    final Label knob = new Label();
    Vec3 onStage = Vec3.ZERO;

    Axis(StageViewModel stage, String name, int sign, Vec3 inModel) {
      this.inModel = inModel;
      line.getStyleClass().add("axis-" + name);
      line.setVisible(sign > 0);
      knob.getStyleClass().addAll("axis-" + name, sign > 0 ? "positive" : "negative");
      knob.setText(sign > 0 ? name : "");
      knob.setMinSize(KNOB, KNOB);
      knob.setMaxSize(KNOB, KNOB);
      Widgets.described(knob, "Look from " + (sign > 0 ? "+" : "-") + name);
      knob.setOnMouseClicked(
          event -> {
            double yaw = Math.abs(onStage.y()) > 0.5 ? 0 : Math.atan2(onStage.x(), onStage.z());
            stage.jump(camera -> camera.facing(yaw, Math.asin(onStage.y())));
            event.consume();
          });
      getChildren().addAll(line, knob);
    }
  }

  AxisGizmo(PreviewViewModel preview) {
    getStyleClass().add("axis-gizmo");
    setMinSize(SIDE, SIDE);
    setMaxSize(SIDE, SIDE);
    setPickOnBounds(false);
    for (int sign : new int[] {1, -1}) {
      axes.add(new Axis(preview.stage, "X", sign, new Vec3(sign, 0, 0)));
      axes.add(new Axis(preview.stage, "Y", sign, new Vec3(0, sign, 0)));
      axes.add(new Axis(preview.stage, "Z", sign, new Vec3(0, 0, sign)));
    }
    preview.loop.shown.subscribe(this::update);
  }

  private void update(FrameLoop.@Nullable Shown shown) {
    if (shown == null || !(shown.content().scene() instanceof ModelStage stage)) {
      setVisible(false);
      return;
    }
    setVisible(true);
    ShownModel first = stage.shownModels().get(0);
    for (Axis axis : axes) {
      axis.onStage = stage.shownModels().size() == 1 ? first.onStage(axis.inModel) : axis.inModel;
      Vec3 seen = stage.camera().seen(axis.onStage);
      double x = SIDE / 2 + REACH * seen.x();
      double y = SIDE / 2 - REACH * seen.y();
      axis.line.setEndX(x);
      axis.line.setEndY(y);
      axis.line.setViewOrder(2);
      axis.knob.setTranslateX(x - KNOB / 2);
      axis.knob.setTranslateY(y - KNOB / 2);
      axis.knob.setViewOrder(-seen.z());
    }
  }
}
