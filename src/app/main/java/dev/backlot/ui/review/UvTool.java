package dev.backlot.ui.review;

import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.format.Vec3;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.Wheel;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.FrameView;
import dev.backlot.ui.preview.Screen;
import dev.backlot.ui.preview.Viewport;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.Region;
import javafx.scene.shape.Circle;

/** The UV layout, which is dragged, zoomed and picked like a texture. */
final class UvTool extends Screen implements ReviewTool {
  private final PreviewSubject subject;
  private final Label summary;
  private final UvViewModel uvs;
  private final Circle marker = Widgets.styled(new Circle(5), "uv-marker");
  private Point2D last = Point2D.ZERO;

  UvTool(Context context) {
    super(context.preview());
    subject = context.subject();
    uvs = new UvViewModel(subject, context.open());
    summary = Widgets.label(uvs.summary, "uv-summary");
    Widgets.tip(summary, uvs.summary::get);
    Widgets.named(this, "uv-layout", "UV layout");
    marker.setManaged(false);
    getChildren().addAll(new FrameView(uvs.loop, size -> {}), marker);
    uvs.marker.subscribe(place -> placeMarker());
    uvs.loop.shown.subscribe(shown -> placeMarker());
    setOnMousePressed(event -> last = pixel(event.getX(), event.getY()));
    setOnMouseDragged(
        event -> {
          Point2D now = pixel(event.getX(), event.getY());
          uvs.move(now.subtract(last), 1, now);
          last = now;
        });
    Wheel wheel = new Wheel(this);
    setOnScroll(
        event -> uvs.move(Point2D.ZERO, wheel.zoom(event), pixel(event.getX(), event.getY())));
    setOnMouseClicked(
        event -> {
          if (event.getClickCount() > 1) {
            uvs.fit();
          } else if (event.isStillSincePress()) {
            uvs.pick(pixel(event.getX(), event.getY()));
          }
        });
  }

  @Override
  public List<Region> pictures(Viewport viewport) {
    return subject.kind() == AssetKind.TEXTURE ? List.of(viewport) : List.of(viewport, this);
  }

  @Override
  public Optional<Node> below() {
    return subject.kind() == AssetKind.TEXTURE ? Optional.empty() : Optional.of(summary);
  }

  @Override
  public List<Node> controls() {
    Action scopes =
        Action.menu(
            "What is laid out",
            () ->
                IntStream.concat(
                        IntStream.of(UvViewModel.WHOLE_MODEL, UvViewModel.SELECTED_PART),
                        IntStream.range(0, uvs.materials.size()))
                    .mapToObj(i -> Action.<Number>choice(nameOf(i), uvs.scope, i))
                    .toList());
    MenuButton scope =
        Menus.button(
            scopes,
            Bindings.createStringBinding(() -> nameOf(uvs.scope.get()), uvs.scope, uvs.materials));
    scope.setMinWidth(USE_COMPUTED_SIZE);
    return List.of(
        scope,
        Action.<Number>choice("The first UV set", uvs.set, 0).tool("UV 1"),
        Action.<Number>choice("The second UV set", uvs.set, 1).tool("UV 2"));
  }

  private String nameOf(int scope) {
    if (scope < 0 || scope >= uvs.materials.size()) {
      return scope == UvViewModel.SELECTED_PART ? "Selected part" : "Whole model";
    }
    return uvs.materials.get(scope).isBlank()
        ? "Material " + (scope + 1)
        : uvs.materials.get(scope);
  }

  private Point2D pixel(double x, double y) {
    return new Point2D(x - getWidth() / 2, y - getHeight() / 2).multiply(uvs.loop.size().density());
  }

  private void placeMarker() {
    Vec3 place = uvs.marker.get();
    marker.setVisible(place != null);
    if (place != null) {
      Point2D at = uvs.pointOf(place).multiply(1 / uvs.loop.size().density());
      marker.setCenterX(getWidth() / 2 + at.getX());
      marker.setCenterY(getHeight() / 2 + at.getY());
    }
  }
}
