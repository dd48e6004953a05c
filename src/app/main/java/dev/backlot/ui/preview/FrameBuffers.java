package dev.backlot.ui.preview;

import dev.backlot.render.scene.Pixels;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.geometry.Rectangle2D;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/**
 * The memory that frames are drawn into and shown from.
 *
 * <p>JavaFX reads an image on its own render thread, after the pulse that showed it, and the next
 * pulse waits for that to end. So a buffer that has left the screen is safe to draw into once a
 * whole pulse has passed, which is certain when two have begun.
 */
final class FrameBuffers {
  private static final int COUNT = 3;

  /** Sizes are rounded up to this, so that resizing the window seldom needs new memory. */
  private static final int GRAIN = 128;

  /** One buffer and the image that shows it. */
  static final class Buffer {
    final WritableImage image;
    private final PixelBuffer<IntBuffer> pixels;
    private long freeAtPulse;

    private Buffer(int width, int height) {
      IntBuffer memory =
          ByteBuffer.allocateDirect(4 * width * height)
              .order(ByteOrder.nativeOrder())
              .asIntBuffer();
      pixels = new PixelBuffer<>(width, height, memory, PixelFormat.getIntArgbPreInstance());
      image = new WritableImage(pixels);
    }

    Pixels target(int width, int height, double density) {
      return new Pixels(pixels.getBuffer(), pixels.getWidth(), width, height, density);
    }
  }

  private final List<Buffer> buffers = new ArrayList<>();
  private final AnimationTimer pulses;
  private long pulse;
  private long lastFreeAt;
  private @Nullable Buffer shown;

  FrameBuffers(Runnable freed) {
    pulses =
        new AnimationTimer() {
          @Override
          public void handle(long now) {
            if (++pulse >= lastFreeAt) {
              stop();
            }
            freed.run();
          }
        };
  }

  /** Returns a buffer that JavaFX is not reading, or null if there is none until a later pulse. */
  @Nullable Buffer free(int width, int height) {
    int across = Math.floorDiv(width + GRAIN, GRAIN) * GRAIN;
    int down = Math.floorDiv(height + GRAIN, GRAIN) * GRAIN;
    buffers.removeIf(b -> b.pixels.getWidth() != across || b.pixels.getHeight() != down);
    for (Buffer buffer : buffers) {
      if (buffer != shown && buffer.freeAtPulse <= pulse) {
        return buffer;
      }
    }
    if (buffers.size() == COUNT) {
      return null;
    }
    buffers.add(new Buffer(across, down));
    return buffers.get(buffers.size() - 1);
  }

  /** Tells JavaFX that a buffer holds a new frame, and retires the one that it replaces. */
  void show(Buffer buffer, Rectangle2D drawn) {
    hide();
    shown = buffer;
    buffer.pixels.updateBuffer(pixels -> drawn);
  }

  void hide() {
    if (shown != null) {
      lastFreeAt = pulse + 2;
      shown.freeAtPulse = lastFreeAt;
      shown = null;
      pulses.start();
    }
  }
}
