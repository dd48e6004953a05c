package dev.backlot.ui.shell;

import dev.backlot.base.Destination;
import dev.backlot.base.ReadFiles;
import dev.backlot.takeout.files.PictureMark;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javafx.animation.PauseTransition;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.util.Duration;
import javax.imageio.ImageIO;

/** Saves the window as a PNG once what is on screen has loaded. */
final class Screenshot {
  /** Longer than a pane may take to follow a change. */
  private static final int QUIET_LOOKS = 4;

  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final PauseTransition pause = new PauseTransition(Duration.millis(60));
  private int quietLooks;

  private Screenshot() {}

  /** Returns the exit status, when the file has been written or has failed to be. */
  static CompletableFuture<Integer> whenLoaded(MainWindow window, Path file) {
    Screenshot screenshot = new Screenshot();
    screenshot.pause.setOnFinished(event -> screenshot.look(window, file));
    screenshot.pause.play();
    return screenshot.status;
  }

  private void look(MainWindow window, Path file) {
    quietLooks = window.isLoaded() ? quietLooks + 1 : 0;
    if (quietLooks < QUIET_LOOKS) {
      pause.playFromStart();
    } else {
      WritableImage image = window.stage.getScene().snapshot(null);
      status.completeAsync(() -> save(image, file));
    }
  }

  private static int save(WritableImage image, Path file) {
    int width = (int) image.getWidth();
    int height = (int) image.getHeight();
    int[] pixels = new int[width * height];
    image
        .getPixelReader()
        .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
    BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    picture.getRaster().setDataElements(0, 0, width, height, pixels);
    try {
      ByteArrayOutputStream png = new ByteArrayOutputStream();
      ImageIO.write(picture, "png", png);
      Destination.save(
          file,
          new ReadFiles(),
          false,
          PictureMark.SCREENSHOT::isOn,
          PictureMark.SCREENSHOT.on(png::writeTo));
      return 0;
    } catch (IOException e) {
      System.err.println(file + " cannot be written (" + e.getMessage() + ").");
      return 1;
    }
  }
}
