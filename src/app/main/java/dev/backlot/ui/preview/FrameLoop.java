package dev.backlot.ui.preview;

import dev.backlot.render.Pacer;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Frame;
import dev.backlot.render.scene.FrameQuality;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.RenderScene;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Rectangle2D;
import javafx.scene.image.Image;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the frame on screen up to date, with one request at the renderer at a time: quick frames
 * while things move, then one refined frame, then nothing.
 */
public final class FrameLoop {
  /** The viewport, in device pixels, and how many of those make one unit of layout. */
  public record Size(int width, int height, double density) {}

  /** What there is to draw, and the items that it comes from. */
  public record Content(RenderScene scene, List<PreviewItem> items) {}

  /** A frame that has reached the screen. */
  public record Shown(Content content, FrameQuality quality, Size size, Frame frame, Image image) {
    Rectangle2D area() {
      return new Rectangle2D(0, 0, frame.width(), frame.height());
    }
  }

  private record Request(
      Content content,
      FrameQuality quality,
      Size size,
      FrameBuffers.Buffer buffer,
      long version,
      boolean inMotion,
      AtomicBoolean obsolete) {}

  public final ObjectProperty<@Nullable Shown> shown = new SimpleObjectProperty<>();

  /** Why the content cannot be drawn; empty if it can. */
  final StringProperty problem = new SimpleStringProperty("");

  /** Whether there is nothing left to draw. It says nothing of what is still loading. */
  public final BooleanProperty settled = new SimpleBooleanProperty(true);

  private final Renderer renderer;
  private final Supplier<@Nullable Content> source;
  private final FrameBuffers buffers = new FrameBuffers(this::advance);
  private final Pacer pacer = new Pacer();
  private final PauseTransition rest = new PauseTransition(Duration.millis(150));
  private Size size = new Size(0, 0, 1);
  private @Nullable Request pending;
  private long version;
  private long drawnVersion;
  private boolean refined = true;
  private boolean moving;
  private boolean firstOfSelection;
  private boolean lastAbandoned;
  private boolean scheduled;
  private boolean closed;

  public FrameLoop(Renderer renderer, Supplier<@Nullable Content> source) {
    this.renderer = renderer;
    this.source = source;
    rest.setOnFinished(
        event -> {
          moving = false;
          advance();
        });
  }

  public Size size() {
    return size;
  }

  public void resize(Size newSize) {
    size = newSize;
    if (shown.get() == null) {
      changed();
    } else {
      moved();
    }
  }

  /** Other assets are selected. A frame of the old ones is no longer wanted. */
  void restart() {
    abandon();
    firstOfSelection = true;
    moving = false;
    pacer.reset();
    changed();
  }

  /** The same assets have new data, whose frames may cost more or less. */
  void replaced() {
    // Never two in a row, or a model whose textures keep arriving would never be drawn.
    if (pending != null
        && pending.quality != FrameQuality.DRAFT
        && !pending.inMotion
        && !lastAbandoned) {
      abandon();
    }
    pacer.reset();
    changed();
  }

  /** There is nothing to draw now. */
  public void clear() {
    restart();
    problem.set("");
    shown.set(null);
    buffers.hide();
  }

  /** Something changed that will probably change again at once. */
  public void moved() {
    if (pending != null && !pending.inMotion && pending.quality == FrameQuality.REFINED) {
      abandon();
    }
    moving = true;
    rest.playFromStart();
    changed();
  }

  /** Something changed once. Changes made in one go share a frame. */
  public void changed() {
    version++;
    settled.set(false);
    if (!scheduled) {
      scheduled = true;
      Platform.runLater(
          () -> {
            scheduled = false;
            advance();
          });
    }
  }

  public void close() {
    closed = true;
    rest.stop();
    abandon();
  }

  private void abandon() {
    if (pending != null) {
      pending.obsolete.set(true);
    }
  }

  private void advance() {
    boolean stale = drawnVersion != version;
    if (closed || pending != null || (!stale && (refined || moving))) {
      settled.set(!stale && refined);
      return;
    }
    Content content = source.get();
    if (content == null) {
      drawnVersion = version;
      refined = true;
      settled.set(true);
    } else if (size.width > 0 && size.height > 0) {
      FrameBuffers.Buffer buffer = buffers.free(size.width, size.height);
      if (buffer != null) {
        FrameQuality quality = quality(content.scene);
        send(new Request(content, quality, size, buffer, version, moving, new AtomicBoolean()));
      }
    }
  }

  private FrameQuality quality(RenderScene scene) {
    if (!(scene instanceof ModelStage stage)) {
      return FrameQuality.REFINED;
    }
    if (moving || firstOfSelection) {
      return moving ? pacer.inMotion() : FrameQuality.DRAFT;
    }
    // A heavy model is shown whole before it is shown smooth, which takes several times as long.
    Shown last = shown.get();
    boolean fresh = last != null && last.quality != FrameQuality.FULL;
    return stage.hasStandIns() && fresh ? FrameQuality.FULL : FrameQuality.REFINED;
  }

  private void send(Request request) {
    pending = request;
    var pixels = request.buffer.target(size.width, size.height, size.density);
    var unused =
        renderer
            .frame(request.content.scene, request.quality, pixels, request.obsolete::get)
            .whenComplete(
                (frame, failure) -> Platform.runLater(() -> receive(request, frame, failure)));
  }

  private void receive(Request request, @Nullable Frame frame, @Nullable Throwable failure) {
    pending = null;
    lastAbandoned = request.obsolete.get();
    if (!request.obsolete.get()) {
      drawnVersion = request.version;
      refined = frame == null || request.quality == FrameQuality.REFINED;
      if (frame != null) {
        firstOfSelection = false;
        if (frame.typical()) {
          pacer.record(request.quality, frame.nanos());
        }
        Shown next =
            new Shown(request.content, request.quality, request.size, frame, request.buffer.image);
        buffers.show(request.buffer, next.area());
        problem.set("");
        shown.set(next);
      } else if (failure != null && !(failure instanceof CancellationException)) {
        // A cancelled frame's asset was unloaded, and word of what takes its place is on its way.
        problem.set(failure.getMessage() == null ? failure.toString() : failure.getMessage());
        shown.set(null);
        buffers.hide();
      }
    }
    advance();
  }
}
