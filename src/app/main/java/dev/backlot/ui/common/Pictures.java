package dev.backlot.ui.common;

import dev.backlot.workspace.thumbnails.Thumbnail;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/** Thumbnails as JavaFX shows them. */
public final class Pictures {
  private Pictures() {}

  public static Image imageOf(Thumbnail thumbnail) {
    int side = thumbnail.side();
    WritableImage image = new WritableImage(side, side);
    image
        .getPixelWriter()
        .setPixels(0, 0, side, side, PixelFormat.getIntArgbInstance(), thumbnail.argb(), side);
    return image;
  }
}
