package dev.backlot.ui.preview;

import dev.backlot.format.Texture;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.TextureView.Layout;
import dev.backlot.render.scene.TextureView.Window;
import dev.backlot.ui.common.Widgets;
import java.util.List;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** The selected texture and how it is seen. Points are in device pixels from the pane's middle. */
final class TextureViewModel {
  private static final double MARGIN = 0.94;
  private static final double MAX_ZOOM = 256;

  final BooleanProperty active = new SimpleBooleanProperty();
  final ObjectProperty<TextureView.Channel> channel =
      new SimpleObjectProperty<>(TextureView.Channel.RGBA);
  final ObjectProperty<Layout> layout = new SimpleObjectProperty<>(Layout.FLAT);
  final IntegerProperty level = new SimpleIntegerProperty();
  final DoubleProperty exposure = new SimpleDoubleProperty();
  final BooleanProperty cube = new SimpleBooleanProperty();

  /** Whether it is a cube map or has the shape of a panorama. */
  final BooleanProperty surrounds = new SimpleBooleanProperty();

  /** A label for each mip. */
  final ObservableList<String> levels = FXCollections.observableArrayList();

  /** The place and the value of the texel under the pointer. */
  final StringProperty readout = new SimpleStringProperty("");

  private final Renderer renderer;
  private final FrameLoop loop;
  private PreviewItem.@Nullable OfTexture item;

  /** In the source's texels, so that it outlasts a stand-in; null to fit. */
  private @Nullable Window window;

  private @Nullable Point2D pointer;
  private boolean reading;
  private boolean readAgain;

  TextureViewModel(Renderer renderer, FrameLoop loop) {
    this.renderer = renderer;
    this.loop = loop;
    Widgets.onChange(loop::changed, channel, level, exposure);
    Widgets.onChange(this::fit, layout);
    Widgets.onChange(this::read, loop.shown);
  }

  void show(PreviewItem.@Nullable OfTexture next, boolean resetView) {
    item = next;
    active.set(next != null);
    if (resetView) {
      window = null;
      level.set(0);
      exposure.set(0);
    }
    if (next != null) {
      Texture texture = next.texture();
      List<Texture.Level> mips = texture.levels();
      cube.set(TextureView.isCube(texture));
      surrounds.set(cube.get() || texture.facts().width() == 2 * texture.facts().height());
      if (layout.get() == Layout.SKY ? !surrounds.get() : cube.get()) {
        layout.set(Layout.FLAT);
      }
      level.set(Math.min(level.get(), mips.size() - 1));
      levels.setAll(
          IntStream.range(0, mips.size())
              .mapToObj(i -> "Mip " + i + ": " + mips.get(i).width() + " × " + mips.get(i).height())
              .toList());
    }
  }

  FrameLoop.@Nullable Content content(Backdrop backdrop) {
    if (item == null) {
      return null;
    }
    Texture texture = item.texture();
    Window own = scaled(window(texture), share(texture));
    return new FrameLoop.Content(
        new TextureView(
            texture, layout.get(), own, channel.get(), level.get(), exposure.get(), backdrop),
        List.of(item));
  }

  /** Returns how wide a texture is beside its source: less than 1 for a stand-in. */
  static double share(Texture texture) {
    return (double) texture.levels().get(0).width() / texture.facts().width();
  }

  private Window scaled(Window from, double factor) {
    return layout.get() == Layout.SKY
        ? from
        : new Window(from.x() * factor, from.y() * factor, from.zoom() / factor);
  }

  private Window fitted(Texture texture) {
    int width = (int) Math.ceil(MARGIN * loop.size().width());
    int height = (int) Math.ceil(MARGIN * loop.size().height());
    return scaled(TextureView.fit(texture, layout.get(), width, height), 1 / share(texture));
  }

  private Window window(Texture texture) {
    return window == null ? fitted(texture) : window;
  }

  void fit() {
    window = null;
    loop.changed();
  }

  /** Gives each texel one pixel. */
  void actualSize() {
    if (item != null && layout.get() != Layout.SKY) {
      Window from = window(item.texture());
      move(new Window(from.x(), from.y(), 1));
    }
  }

  void drag(double right, double down) {
    if (item == null) {
      return;
    }
    Window from = window(item.texture());
    if (layout.get() == Layout.SKY) {
      double radians = 2 / from.zoom() / loop.size().height();
      double pitch = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, from.y() - down * radians));
      move(new Window(from.x() + right * radians, pitch, from.zoom()));
    } else {
      move(new Window(from.x() - right / from.zoom(), from.y() - down / from.zoom(), from.zoom()));
    }
  }

  /** Zooms, keeping the texel at a point where it is. */
  void zoom(double factor, Point2D about) {
    if (item == null) {
      return;
    }
    Window from = window(item.texture());
    double fit = fitted(item.texture()).zoom();
    boolean sky = layout.get() == Layout.SKY;
    double least = sky ? 0.6 : Math.min(1, fit / 8);
    double zoom = Math.max(least, Math.min(Math.max(MAX_ZOOM, fit), from.zoom() * factor));
    double shift = sky ? 0 : 1 / from.zoom() - 1 / zoom;
    move(new Window(from.x() + about.getX() * shift, from.y() + about.getY() * shift, zoom));
  }

  private void move(Window next) {
    window = next;
    loop.changed();
  }

  /** Follows the pointer; null when it has left. */
  void point(@Nullable Point2D at) {
    pointer = at;
    read();
  }

  /** Asks the renderer for one value at a time, however fast the pointer moves. */
  private void read() {
    readAgain = reading;
    FrameLoop.Shown shown = loop.shown.get();
    if (pointer == null
        || shown == null
        || !(shown.content().scene() instanceof TextureView textureView)
        || share(textureView.texture()) < 1) {
      readout.set("");
      return;
    }
    TextureView.Texel texel = textureView.texelAt(pointer.getX(), pointer.getY()).orElse(null);
    if (texel == null) {
      readout.set("");
    } else if (!reading) {
      reading = true;
      var unused =
          renderer
              .value(textureView.texture(), texel)
              .whenCompleteAsync(
                  (value, failure) -> {
                    reading = false;
                    readout.set(
                        value == null ? "" : Captions.texel(textureView.texture(), texel, value));
                    if (readAgain) {
                      read();
                    }
                  },
                  Platform::runLater);
    }
  }
}
