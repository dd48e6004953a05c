package dev.backlot.ui.review;

import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.Bars;
import dev.backlot.ui.preview.StageViewModel;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;

/** The target and the scale of the texel density heat map. */
final class DensityControls {
  private DensityControls() {}

  static List<Node> of(StageViewModel stage) {
    TextField own = Widgets.described(new TextField(), "The target, in pixels a metre");
    own.setPrefColumnCount(4);
    own.textProperty()
        .subscribe(
            text ->
                stage.density.set(
                    text.matches("[1-9][0-9]{0,5}")
                        ? Integer.parseInt(text)
                        : stage.density.get()));
    stage.density.subscribe(
        pixels -> {
          if (!own.getText().equals(pixels.toString())) {
            own.setText(pixels.toString());
          }
        });
    Action targets =
        Action.menu(
            "px/m",
            IntStream.of(64, 128, 256, 512, 1024, 2048, 4096)
                .mapToObj(pixels -> Action.<Number>choice(pixels + " px/m", stage.density, pixels))
                .toList());
    Region scale = Widgets.styled(new Region(), "heat-scale");
    Widgets.tip(scale, () -> "Green is the target. Grey has no base colour map.");
    return List.of(
        own,
        Menus.button(targets),
        Bars.figure(stage.density.map(pixels -> Units.figure(pixels.doubleValue() / 4))),
        scale,
        Bars.figure(stage.density.map(pixels -> Units.count(4 * pixels.longValue()))));
  }
}
