package dev.backlot.ui.preview;

import dev.backlot.ui.common.Widgets;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** The frame on screen, or what stands in its place, under a few captions. */
public final class Viewport extends Screen {
  /** Holds the frame, and whatever is laid over it under the captions. */
  public final StackPane frames;

  /** The file's name and the state of its load. */
  public final Node heading;

  /** The lines at the bottom. */
  public final VBox footing;

  private final PreviewViewModel preview;

  Viewport(PreviewViewModel preview) {
    super(preview);
    this.preview = preview;
    frames = new StackPane(new FrameView(preview.loop, preview.stage::resized));
    heading = heading();
    footing = footing();
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    setAccessibleText("Preview");
    setAccessibleHelp("Drag to orbit, drag with Shift to pan, and turn the wheel to zoom.");
    Region focusRing = new Region();
    focusRing.getStyleClass().add("focus-ring");
    focusRing.setMouseTransparent(true);
    AxisGizmo gizmo = new AxisGizmo(preview);
    setAlignment(gizmo, Pos.TOP_RIGHT);
    getChildren().addAll(frames, new Placeholder(preview), heading, footing, gizmo, focusRing);

    Gestures.install(this, preview);
  }

  private Node heading() {
    ObservableValue<List<PreviewItem>> drawn = preview.onScreen.map(OnScreen::items);
    Label title =
        caption(
            "title",
            Bindings.createStringBinding(
                () ->
                    Optional.ofNullable(preview.stage.floor.get())
                        .map(FloorScene::title)
                        .orElseGet(() -> Captions.title(drawn.getValue())),
                drawn,
                preview.stage.floor));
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
    return Widgets.styled(column(Pos.TOP_LEFT, title, status), "heading");
  }

  private VBox footing() {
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
}
