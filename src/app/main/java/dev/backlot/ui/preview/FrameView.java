package dev.backlot.ui.preview;

import dev.backlot.ui.common.Widgets;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Shows a loop's frames, and asks for them at its own size. */
public final class FrameView extends Region {
  private final FrameLoop loop;
  private final Consumer<FrameLoop.Size> resizing;
  private final ImageView picture = new ImageView();
  private final ObservableValue<Number> density =
      sceneProperty()
          .flatMap(Scene::windowProperty)
          .flatMap(Window::renderScaleXProperty)
          .orElse(1);

  /** Tells of each new size before the loop hears of it. */
  public FrameView(FrameLoop loop, Consumer<FrameLoop.Size> resizing) {
    this.loop = loop;
    this.resizing = resizing;
    setMinSize(0, 0);
    setPrefSize(0, 0);
    Widgets.clip(this);
    picture.setManaged(false);
    picture.getStyleClass().add("frame");
    getChildren().add(picture);
    loop.shown.subscribe(this::present);
    density.subscribe(scale -> requestLayout());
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
    centrePicture();
    double scale = density.getValue().doubleValue();
    FrameLoop.Size size =
        new FrameLoop.Size(
            (int) Math.round(getWidth() * scale), (int) Math.round(getHeight() * scale), scale);
    if (!size.equals(loop.size())) {
      resizing.accept(size);
      loop.resize(size);
    }
  }
}
