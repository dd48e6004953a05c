package dev.backlot.ui.preview;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.ReadFiles;
import dev.backlot.format.Texture;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.Sky;
import dev.backlot.render.scene.ToneMapping;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** What the preview shows. Its owner holds the assets, and calls {@link #show} as they change. */
public final class PreviewViewModel implements AutoCloseable {
  public final FrameLoop loop;
  public final StageViewModel stage;
  final TextureViewModel textureView;
  public final ObjectProperty<List<PreviewItem>> items = new SimpleObjectProperty<>(List.of());

  /** Whether the view stays as it is when another asset is selected. */
  final BooleanProperty keepCamera = new SimpleBooleanProperty();

  /** A passing message for the user. */
  final StringProperty notice = new SimpleStringProperty("");

  final IntegerProperty modelsLeftOut = new SimpleIntegerProperty();

  private final Renderer renderer;
  private Function<List<Path>, ReadFiles> readFiles = shown -> new ReadFiles().add(shown);
  private final BooleanProperty dark = new SimpleBooleanProperty(true);
  private final ReadOnlyObjectWrapper<OnScreen> onScreen =
      new ReadOnlyObjectWrapper<>(OnScreen.NOTHING);
  private final ObservableList<Path> environmentChoices = FXCollections.observableArrayList();
  private final ObjectProperty<@Nullable Path> chosenEnvironment = new SimpleObjectProperty<>();

  public PreviewViewModel(Renderer renderer) {
    this.renderer = renderer;
    loop = new FrameLoop(renderer, () -> content(backdrop()));
    stage = new StageViewModel(renderer, loop);
    textureView = new TextureViewModel(renderer, loop);
    dark.addListener((property, old, now) -> loop.changed());
    loop.shown.subscribe(shown -> onScreen.set(shown == null ? OnScreen.NOTHING : describe(shown)));
  }

  /** Says how many more models are selected than the preview is given. */
  public void setModelsLeftOut(int count) {
    modelsLeftOut.set(count);
  }

  /**
   * Shows the selection: its models side by side or, if it has none, its first texture. The view
   * stays as it is while the paths do.
   */
  public void show(List<? extends PreviewItem> selection) {
    List<PreviewItem> next = List.copyOf(selection);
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

  /**
   * Whether the pane shows the last word on the latest {@link #show}: the refined frame, or a
   * placeholder or message if there is nothing to draw. It says nothing of what is still loading.
   */
  public ReadOnlyBooleanProperty refinedProperty() {
    return loop.settled;
  }

  /** What the frame on screen was drawn from. */
  public ReadOnlyObjectProperty<OnScreen> onScreenProperty() {
    return onScreen.getReadOnlyProperty();
  }

  /** Whether the backdrop is dark. */
  public BooleanProperty darkProperty() {
    return dark;
  }

  /** The panoramas and cube maps that the light menu offers. The owner fills it. */
  public ObservableList<Path> environmentChoices() {
    return environmentChoices;
  }

  /**
   * The image that the user wants as the light; null for the studio. The owner loads it, and then
   * calls {@link #setEnvironment}.
   */
  public ObjectProperty<@Nullable Path> chosenEnvironmentProperty() {
    return chosenEnvironment;
  }

  /** The built-in surroundings, for when no image is chosen. */
  public ObjectProperty<Sky> skyProperty() {
    return stage.sky;
  }

  public ObjectProperty<ToneMapping> toneProperty() {
    return stage.tone;
  }

  /** The variant that the user wants, or null. The owner loads it for each model that has it. */
  public ObjectProperty<@Nullable String> variantProperty() {
    return stage.variant;
  }

  /** Shows a passing message. */
  public void say(String message) {
    notice.set(message);
  }

  /** Lights models with a panorama or a cube map, which is also the skybox; null for the studio. */
  public void setEnvironment(@Nullable Texture texture) {
    stage.setEnvironment(texture);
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

  /** Says how to learn the files behind some assets, which a saved picture never replaces. */
  public void setReadFiles(Function<List<Path>, ReadFiles> files) {
    readFiles = files;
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

  static <T> List<T> only(Class<T> kind, List<PreviewItem> items) {
    return items.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Stops all drawing. The renderer stays open. */
  @Override
  public void close() {
    show(List.of());
    loop.close();
  }
}
