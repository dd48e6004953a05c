package dev.backlot.ui.review;

import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Vec3;
import dev.backlot.render.scene.Vectors;
import dev.backlot.ui.preview.Bars;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.ui.preview.StageViewModel;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import org.joml.Vector3d;

/** Measures between two points that are clicked on the models. */
record RulerTool(ReviewTool.Context context) implements ReviewTool {
  RulerTool {
    StageViewModel stage = context.preview().stage;
    stage.measuring.bind(context.open());
    stage.picked.addListener(
        (property, old, hit) -> {
          if (hit != null && stage.measuring.get()) {
            stage.points.setAll(
                stage.points.size() == 1
                    ? List.of(stage.points.get(0), hit.point())
                    : List.of(hit.point()));
          }
        });
  }

  @Override
  public List<Node> controls() {
    ObservableList<Vec3> points = context.preview().stage.points;
    return List.of(Bars.figure(Bindings.createStringBinding(() -> distance(points), points)));
  }

  private String distance(List<Vec3> ends) {
    if (ends.size() < 2) {
      return ends.isEmpty() ? "Click a point on the model" : "Click another point";
    }
    // One model is staged in its own unit, and several in metres.
    List<PreviewItem.OfModel> models =
        PreviewViewModel.only(PreviewItem.OfModel.class, context.preview().items.get());
    double metres =
        models.size() == 1 ? models.get(0).content().model().facts().metresPerUnit() : 1;
    Vector3d way = Vectors.of(ends.get(1)).sub(Vectors.of(ends.get(0)));
    return Units.lengths(metres, way.length())
        + " · across "
        + Units.lengths(metres, Math.hypot(way.x, way.z))
        + " · up "
        + Units.lengths(metres, Math.abs(way.y));
  }
}
