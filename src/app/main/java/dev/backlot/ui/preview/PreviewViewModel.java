package dev.backlot.ui.preview;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.ReadFiles;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Widgets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * How the preview shows what it is given. Its owner holds the assets, and calls {@link #show} as
 * they change.
 */
public final class PreviewViewModel implements AutoCloseable {
  public final FrameLoop loop;
  public final StageViewModel stage;
  public final Desktop desktop;
  public final ObjectProperty<List<PreviewItem>> items = new SimpleObjectProperty<>(List.of());

  /** A passing message for the user. */
  public final StringProperty notice = new SimpleStringProperty("");

  /** What to say while there is nothing to show. */
  public final StringProperty hint = new SimpleStringProperty("");

  /** How many more models are selected than the preview is given. */
  public final IntegerProperty modelsLeftOut = new SimpleIntegerProperty();

  /** Whether the backdrop is dark. */
  public final BooleanProperty dark = new SimpleBooleanProperty(true);

  /** The panoramas and cube maps that the light menu offers. The owner fills it. */
  public final List<Path> environmentChoices = new ArrayList<>();

  /** The image that the user wants as the light, or null. The owner loads it. */
  public final ObjectProperty<@Nullable Path> chosenEnvironment = new SimpleObjectProperty<>();

  /** What the frame on screen was drawn from. */
  public final ObservableValue<OnScreen> onScreen;

  final TextureViewModel textureView;

  /** Whether the view stays as it is when another asset is selected. */
  final BooleanProperty keepCamera = new SimpleBooleanProperty();

  private final Renderer renderer;
  private final Function<List<Path>, ReadFiles> readFiles;

  /** Takes the way to the files behind some assets, which a saved picture never replaces. */
  public PreviewViewModel(
      Renderer renderer, Desktop desktop, Function<List<Path>, ReadFiles> readFiles) {
    this.renderer = renderer;
    this.desktop = desktop;
    this.readFiles = readFiles;
    loop = new FrameLoop(renderer, () -> content(backdrop()));
    stage = new StageViewModel(renderer, loop);
    textureView = new TextureViewModel(renderer, loop);
    Widgets.onChange(loop::changed, dark);
    onScreen =
        loop.shown.map(shown -> describe(Objects.requireNonNull(shown))).orElse(OnScreen.NOTHING);
  }

  /** Shows a group's floor in place of any selection. */
  public void showFloor(FloorScene floor) {
    show(List.of());
    stage.showFloor(floor);
  }

  /**
   * Shows the selection: its models side by side or, if it has none, its first texture. The view
   * stays as it is while the paths do.
   */
  public void show(List<? extends PreviewItem> selection) {
    List<PreviewItem> next = List.copyOf(selection);
    if (!next.isEmpty()) {
      stage.showFloor(null);
    }
    if (next.equals(items.get())) {
      return;
    }
    boolean other = !paths(next).equals(paths(items.get()));
    List<PreviewItem.OfModel> models = only(PreviewItem.OfModel.class, next);
    List<PreviewItem.OfTexture> textures = only(PreviewItem.OfTexture.class, next);
    boolean resetView = other && !keepCamera.get();
    stage.show(models, other, resetView);
    textureView.show(models.isEmpty() && !textures.isEmpty() ? textures.get(0) : null, resetView);
    items.set(next);
    if (models.isEmpty() && textures.isEmpty()) {
      loop.clear();
    } else if (other) {
      loop.restart();
    } else {
      loop.replaced();
    }
  }

  /** Writes the view as a PNG, off the FX thread, and then tells the user how it went. */
  void savePicture(Path file, boolean transparent) {
    FrameLoop.Content content = content(transparent ? Backdrop.TRANSPARENT : backdrop());
    if (content == null) {
      return;
    }
    List<Path> shown = paths(items.get());
    CompletableFuture<Void> saved =
        renderer
            .picture(content.scene(), loop.size().width(), loop.size().height())
            .thenAcceptAsync(picture -> write(picture, file, readFiles.apply(shown)));
    var unused =
        saved.whenComplete(
            (done, failure) -> Platform.runLater(() -> notice.set(outcome(file, failure))));
  }

  private static void write(Picture picture, Path file, ReadFiles read) {
    try {
      Destination.saveChosen(file, read, picture::writePng);
    } catch (IOException e) {
      throw new UncheckedIOException(Disk.explain(e), e);
    }
  }

  private static String outcome(Path file, @Nullable Throwable failure) {
    if (failure == null) {
      return "Saved " + file.getFileName();
    }
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    return "Could not save " + file.getFileName() + ". " + cause.getMessage();
  }

  public Backdrop backdrop() {
    return dark.get() ? Backdrop.DARK : Backdrop.LIGHT;
  }

  private FrameLoop.@Nullable Content content(Backdrop backdrop) {
    return stage.active.get() ? stage.content(backdrop) : textureView.content(backdrop);
  }

  private static OnScreen describe(FrameLoop.Shown shown) {
    List<PreviewItem> drawn = shown.content().items();
    boolean simplified =
        (shown.quality().simplified()
                && shown.content().scene() instanceof ModelStage scene
                && scene.hasStandIns())
            || drawn.stream().anyMatch(PreviewViewModel::isStandIn);
    return new OnScreen(drawn, simplified);
  }

  static boolean isStandIn(PreviewItem item) {
    return (item instanceof PreviewItem.OfModel model && model.standIn())
        || (item instanceof PreviewItem.OfTexture texture && texture.standIn());
  }

  static List<Path> paths(List<? extends PreviewItem> items) {
    return items.stream().map(PreviewItem::path).toList();
  }

  public static <T> List<T> only(Class<T> kind, List<PreviewItem> items) {
    return items.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Stops all drawing. The renderer stays open. */
  @Override
  public void close() {
    stage.showFloor(null);
    show(List.of());
    loop.close();
  }
}
