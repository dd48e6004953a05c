package dev.backlot.workspace.thumbnails;

import dev.backlot.format.Texture;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.RenderException;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.ViewSettings;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * How a picture of an asset is drawn.
 *
 * @param viewpoint the model's own camera to look through, or -1
 */
public record PictureStyle(int width, int height, int viewpoint, ViewSettings settings) {
  /** Returns that of a thumbnail. */
  public static PictureStyle plain(int width, int height) {
    return new PictureStyle(width, height, -1, ViewSettings.PLAIN);
  }

  PictureStyle litBy(Texture environment) {
    return new PictureStyle(
        width,
        height,
        viewpoint,
        new ViewSettings(
            settings.mode(),
            settings.backdrop(),
            new ViewSettings.Lighting(environment, 0, 0),
            settings.overlays()));
  }

  CompletableFuture<Picture> draw(Renderer renderer, TexturedModel model) {
    int cameras = model.model().viewpoints().size();
    return viewpoint >= cameras
        ? CompletableFuture.failedFuture(
            new RenderException(
                cameras == 0
                    ? "It has no camera."
                    : "Its last camera is number " + (cameras - 1) + "."))
        : renderer.picture(
            new ModelStage(
                List.of(ShownModel.of(model)),
                Camera.firstOn(model.model()).through(viewpoint),
                settings),
            width,
            height);
  }
}
