package dev.backlot.ui.preview;

import java.util.List;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Background;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import javafx.stage.Window;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The frame on screen, or what stands in its place, under a few captions. */
final class Viewport extends StackPane {
  private static final PseudoClass LIGHT = PseudoClass.getPseudoClass("light");

  private final PreviewViewModel preview;
  private final ImageView picture = new ImageView();
  private final ObservableValue<Number> density =
      sceneProperty()
          .flatMap(Scene::windowProperty)
          .flatMap(Window::renderScaleXProperty)
          .orElse(1);

  Viewport(PreviewViewModel preview) {
    this.preview = preview;
    getStyleClass().add("preview-viewport");
    setMinSize(0, 0);
    setPrefSize(480, 320);
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    setAccessibleText("Preview");
    setAccessibleHelp("Drag to orbit, drag with Shift to pan, and turn the wheel to zoom.");
    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(widthProperty());
    clip.heightProperty().bind(heightProperty());
    setClip(clip);

    picture.setManaged(false);
    picture.getStyleClass().add("frame");
    Region focusRing = new Region();
    focusRing.getStyleClass().add("focus-ring");
    focusRing.setMouseTransparent(true);
    AxisGizmo gizmo = new AxisGizmo(preview);
    setAlignment(gizmo, Pos.TOP_RIGHT);
    getChildren().addAll(picture, new Placeholder(preview), heading(), footing(), gizmo, focusRing);

    preview.darkProperty().subscribe(this::paintBackdrop);
    preview.loop.shown.subscribe(this::present);
    density.subscribe(scale -> requestLayout());
    Gestures.install(this, preview);
  }

  private void paintBackdrop(boolean dark) {
    int argb = preview.backdrop().argb();
    setBackground(Background.fill(Color.rgb(argb >> 16 & 255, argb >> 8 & 255, argb & 255)));
    pseudoClassStateChanged(LIGHT, !dark);
  }

  private Node heading() {
    ObservableValue<List<PreviewItem>> drawn = preview.onScreenProperty().map(OnScreen::items);
    Label title = caption("title", drawn.map(Captions::title));
    Label status =
        caption(
            "status",
            Bindings.createStringBinding(
                () ->
                    Captions.status(
                        preview.items.get(), drawn.getValue(), preview.modelsLeftOut.get()),
                preview.items,
                preview.modelsLeftOut,
                drawn));
    VBox heading = column(Pos.TOP_LEFT, title, status);
    heading.getStyleClass().add("heading");
    return heading;
  }

  private Node footing() {
    PauseTransition fade = new PauseTransition(Duration.seconds(6));
    fade.setOnFinished(event -> preview.notice.set(""));
    preview.notice.addListener(
        (property, old, text) -> {
          if (!text.isEmpty()) {
            fade.playFromStart();
          }
        });
    return column(
        Pos.BOTTOM_LEFT,
        caption("notice", preview.notice),
        caption("readout", preview.textureView.readout),
        caption(
            "measures",
            Bindings.createStringBinding(
                () -> Captions.measures(preview.loop.shown.get()), preview.loop.shown)));
  }

  private static VBox column(Pos corner, Node... captions) {
    VBox column = new VBox(captions);
    column.getStyleClass().add("captions");
    column.setAlignment(corner);
    column.setMouseTransparent(true);
    return column;
  }

  private static Label caption(String styleClass, ObservableValue<String> text) {
    Label label = new Label();
    label.getStyleClass().add(styleClass);
    label.setWrapText(true);
    label.textProperty().bind(text);
    label.visibleProperty().bind(label.textProperty().isNotEmpty());
    label.managedProperty().bind(label.visibleProperty());
    return label;
  }

  private void present(FrameLoop.@Nullable Shown shown) {
    picture.setImage(shown == null ? null : shown.image());
    if (shown != null) {
      picture.setViewport(shown.area());
      picture.setFitWidth(shown.size().width() / shown.size().density());
      picture.setFitHeight(shown.size().height() / shown.size().density());
      centrePicture();
    }
  }

  /** A frame keeps its own size until the next, so resizing never stretches it. */
  private void centrePicture() {
    picture.relocate(
        snapPositionX((getWidth() - picture.getFitWidth()) / 2),
        snapPositionY((getHeight() - picture.getFitHeight()) / 2));
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    centrePicture();
    double scale = density.getValue().doubleValue();
    FrameLoop.Size size =
        new FrameLoop.Size(
            (int) Math.round(getWidth() * scale), (int) Math.round(getHeight() * scale), scale);
    if (!size.equals(preview.loop.size())) {
      preview.stage.resized(size);
      preview.loop.resize(size);
    }
  }
}
