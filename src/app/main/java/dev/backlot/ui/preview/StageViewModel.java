package dev.backlot.ui.preview;

import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Texture;
import dev.backlot.format.Vec3;
import dev.backlot.format.Viewpoint;
import dev.backlot.format.pose.Pose;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Frame;
import dev.backlot.render.scene.Hit;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.Sky;
import dev.backlot.render.scene.ToneMapping;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableSet;
import javafx.collections.SetChangeListener;
import org.jspecify.annotations.Nullable;

/** The selected models, and the camera and the light that they are seen by. */
public final class StageViewModel {
  private static final double TURNTABLE_RADIANS_A_SECOND = Math.PI / 5;

  public final BooleanProperty active = new SimpleBooleanProperty();
  public final Playback playback = new Playback();
  public final Parts parts;

  /** The heat map's target, in pixels a metre. */
  public final IntegerProperty density = new SimpleIntegerProperty(512);

  /** The points that are marked on the models. */
  public final ObservableList<Vec3> points = FXCollections.observableArrayList();

  /** What the last click met. */
  public final ObjectProperty<@Nullable Hit> picked = new SimpleObjectProperty<>();

  /** Whether a click leaves the selected part as it is. */
  public final BooleanProperty measuring = new SimpleBooleanProperty();

  final ObjectProperty<Camera> camera = new SimpleObjectProperty<>(Camera.THREE_QUARTER);
  public final ObjectProperty<ViewMode> mode = new SimpleObjectProperty<>(ViewMode.SHADED);
  public final ObservableSet<ViewSettings.Overlay> overlays =
      FXCollections.observableSet(
          EnumSet.of(
              ViewSettings.Overlay.GRID,
              ViewSettings.Overlay.SKYBOX,
              ViewSettings.Overlay.SHADOWS,
              ViewSettings.Overlay.LAMPS));
  public final ObjectProperty<@Nullable FloorScene> floor = new SimpleObjectProperty<>();
  public final ObjectProperty<Sky> sky = new SimpleObjectProperty<>(Sky.STUDIO);
  public final ObjectProperty<ToneMapping> tone = new SimpleObjectProperty<>(ToneMapping.NEUTRAL);
  final BooleanProperty hasLamps = new SimpleBooleanProperty();

  /** The names of the first model's cameras. */
  final ObservableList<String> viewpoints = FXCollections.observableArrayList();

  public final ObservableList<String> variants = FXCollections.observableArrayList();

  /** Null for the materials that each file has without one. The owner loads it. */
  public final ObjectProperty<@Nullable String> variant = new SimpleObjectProperty<>();

  final BooleanProperty turntable = new SimpleBooleanProperty();
  final BooleanProperty skinned = new SimpleBooleanProperty();
  final BooleanProperty hasEnvironment = new SimpleBooleanProperty();
  final DoubleProperty exposure = new SimpleDoubleProperty();
  final DoubleProperty lightTurn = new SimpleDoubleProperty();

  /** Null to take each file's word. It lasts from file to file, as a pack shares its habits. */
  final ObjectProperty<ModelFacts.@Nullable Up> up = new SimpleObjectProperty<>();

  private final Renderer renderer;
  private final FrameLoop loop;
  private final Clock clock = new Clock();
  private List<PreviewItem.OfModel> models = List.of();
  private @Nullable Texture environment;

  /** Whether the camera is as framing left it, and so should follow the pane's size. */
  private boolean framed = true;

  private FrameLoop.@Nullable Size framedFor;
  private double radius = 1;

  StageViewModel(Renderer renderer, FrameLoop loop) {
    this.renderer = renderer;
    this.loop = loop;
    parts = new Parts(loop);
    Widgets.onChange(loop::replaced, mode);
    overlays.subscribe(loop::changed);
    overlays.addListener(
        (SetChangeListener<ViewSettings.Overlay>)
            change -> {
              if (change.getElementAdded() == ViewSettings.Overlay.FIGURE
                  || change.getElementRemoved() == ViewSettings.Overlay.FIGURE) {
                frame();
              }
            });
    points.subscribe(loop::changed);
    Widgets.onChange(loop::changed, density, tone, playback.clip);
    Widgets.onChange(loop::moved, exposure, lightTurn, playback.seconds);
    Widgets.onChange(this::lightChanged, sky);
    Widgets.onChange(this::frame, up);
    for (BooleanProperty cause : List.of(active, turntable, playback.playing)) {
      cause.subscribe(on -> clock.run(active.get() && (turntable.get() || playback.playing.get())));
    }
    loop.shown.subscribe(this::adopt);
  }

  void show(List<PreviewItem.OfModel> next, boolean otherSelection, boolean resetView) {
    boolean joined = !models.isEmpty() && !next.isEmpty() && next.size() != models.size();
    models = next;
    if (otherSelection) {
      picked.set(null);
      points.clear();
    }
    if (resetView) {
      camera.set(
          (next.size() == 1 ? Camera.firstOn(next.get(0).content().model()) : Camera.THREE_QUARTER)
              .withOrthographic(camera.get().orthographic()));
      framed = true;
    } else if (otherSelection) {
      camera.set(ownCamera());
      framed = !camera.get().placed();
    } else if (joined && framed) {
      camera.set(camera.get().framing());
    }
    playback.show(next, otherSelection);
    parts.show(next, otherSelection);
    skinned.set(next.stream().anyMatch(item -> !item.content().model().skins().isEmpty()));
    List<Model> models = next.stream().map(item -> item.content().model()).toList();
    hasLamps.set(models.stream().anyMatch(own -> !own.lights().isEmpty()));
    offer(variants, models.stream().flatMap(own -> own.variants().stream()).distinct());
    List<Viewpoint> cameras = models.isEmpty() ? List.of() : models.get(0).viewpoints();
    offer(
        viewpoints,
        IntStream.range(0, cameras.size())
            .mapToObj(
                i ->
                    cameras.get(i).name().isBlank() ? "Camera " + (i + 1) : cameras.get(i).name()));
    active.set(!next.isEmpty());
  }

  /** Takes null when something else is to be shown. */
  public void showFloor(@Nullable FloorScene next) {
    FloorScene before = floor.get();
    if (Objects.equals(next, before)) {
      return;
    }
    floor.set(next);
    active.set(next != null);
    if (next == null) {
      camera.set(Camera.THREE_QUARTER);
      framed = true;
      loop.clear();
    } else if (before == null
        || !before.group().equals(next.group())
        || (framed && before.cells().size() != next.cells().size())) {
      camera.set(Camera.THREE_QUARTER.facing(Math.toRadians(12), Math.toRadians(38)));
      framed = true;
      loop.restart();
    }
    // Quick frames leave the cores to the loads.
    else {
      loop.moved();
    }
  }

  private static void offer(ObservableList<String> choices, Stream<String> names) {
    List<String> all = names.toList();
    if (!choices.equals(all)) {
      choices.setAll(all);
    }
  }

  FrameLoop.Content content(Backdrop backdrop) {
    FloorScene cells = floor.get();
    List<ShownModel> shownModels =
        cells == null ? models.stream().map(this::shownModel).toList() : cells.cells();
    ViewSettings.Lighting lighting =
        new ViewSettings.Lighting(
            sky.get(), environment, lightTurn.get(), exposure.get(), tone.get());
    ViewSettings settings =
        new ViewSettings(
            mode.get(),
            backdrop,
            lighting,
            overlays,
            new ViewSettings.Gauges(density.get(), List.copyOf(points)));
    return new FrameLoop.Content(
        new ModelStage(shownModels, camera.get(), settings, cells != null), List.copyOf(models));
  }

  private ShownModel shownModel(PreviewItem.OfModel item) {
    ModelFacts.Up chosen = up.get();
    Pose pose =
        new Pose(
            playback.clipOf(item.path()),
            playback.seconds.get(),
            parts.morphsOf(item.path()),
            parts.revealedOf(item.path()));
    return new ShownModel(
        item.content(),
        chosen == null ? item.content().model().facts().up() : chosen,
        pose,
        parts.visibilityOf(item.path()));
  }

  /** Takes the renderer's framing, unless the models or the request have changed since. */
  private void adopt(FrameLoop.@Nullable Shown shown) {
    Frame.View view = shown == null ? null : shown.frame().view();
    if (shown == null || view == null || !(shown.content().scene() instanceof ModelStage drawn)) {
      return;
    }
    radius = view.radius();
    boolean current =
        shown.size().equals(loop.size())
            && (drawn.inCells()
                ? floor.get() != null
                : drawn.shownModels().size() == models.size()
                    && drawn.shownModels().get(0).up() == shownModel(models.get(0)).up());
    if (current && !drawn.camera().placed() && !camera.get().placed()) {
      camera.set(camera.get().at(view.camera().target(), view.camera().distance()));
      framedFor = shown.size();
    }
  }

  /** Returns the action that shows an overlay, or hides it. */
  Action switchOf(String text, ViewSettings.Overlay overlay) {
    return new Action(
        text,
        () -> {
          if (!overlays.remove(overlay)) {
            overlays.add(overlay);
          }
        },
        Bindings.createBooleanBinding(() -> overlays.contains(overlay), overlays));
  }

  /**
   * Lights models with a panorama or a cube map, which is also the skybox; null for the built-in
   * sky.
   */
  public void setEnvironment(@Nullable Texture texture) {
    if (!Objects.equals(texture, environment)) {
      environment = texture;
      lightChanged();
    }
  }

  private void lightChanged() {
    hasEnvironment.set(environment != null || sky.get() != Sky.STUDIO);
    loop.replaced();
  }

  void resized(FrameLoop.Size size) {
    if (framed && active.get() && !size.equals(framedFor)) {
      camera.set(camera.get().framing());
    }
  }

  void frame() {
    framed = true;
    jump(Camera::framing);
  }

  /** Changes the camera in one step. */
  void jump(UnaryOperator<Camera> change) {
    camera.set(change.apply(ownCamera()));
    loop.changed();
  }

  /** Returns the orbiting camera, which takes over from a file's where that was last seen. */
  private Camera ownCamera() {
    FrameLoop.Shown shown = loop.shown.get();
    Frame.View view = shown == null ? null : shown.frame().view();
    return (view != null && camera.get().viewpoint() >= 0 ? view.camera() : camera.get())
        .through(-1);
  }

  void orbit(double yaw, double pitch) {
    move(from -> from.facing(from.yaw() + yaw, from.pitch() + pitch));
  }

  /** Drags the scene by fractions of the picture's height. */
  void pan(double right, double upward) {
    move(from -> from.placed() ? from.panned(-right, -upward) : from);
  }

  /** Stops where the models would be a speck, or where floats would give out. */
  void zoom(double factor) {
    double distance = ownCamera().distance() / factor;
    if (factor > 1 ? distance > radius * 1e-4 : distance < radius * 1e3) {
      move(from -> from.at(from.target(), distance));
    }
  }

  private void move(UnaryOperator<Camera> change) {
    framed = false;
    camera.set(change.apply(ownCamera()));
    loop.moved();
  }

  /** Selects the part at a point, given from the middle in fractions of the picture's height. */
  void pick(double right, double upward) {
    cast(
        right,
        upward,
        (items, hit) -> {
          if (!measuring.get() && !items.isEmpty()) {
            parts.selected.set(
                hit.map(h -> new Parts.Ref(items.get(h.shownModel()).path(), h.part()))
                    .orElse(null));
          }
          picked.set(hit.orElse(null));
        });
  }

  /** Makes the surface at a point the one that the camera orbits; off the models, frames them. */
  void pivot(double right, double upward) {
    cast(
        right,
        upward,
        (items, hit) -> hit.ifPresentOrElse(h -> move(c -> c.pivotedOn(h.point())), this::frame));
  }

  /** Tells what lies at a point of the frame on screen, among the items that it was drawn from. */
  public void cast(double right, double upward, BiConsumer<List<PreviewItem>, Optional<Hit>> use) {
    FrameLoop.Shown shown = loop.shown.get();
    Frame.View view = shown == null ? null : shown.frame().view();
    if (shown != null && view != null && shown.content().scene() instanceof ModelStage drawn) {
      List<PreviewItem> items = shown.content().items();
      var unused =
          renderer
              .pick(
                  drawn.seenBy(view.camera()),
                  (double) shown.size().width() / shown.size().height(),
                  right,
                  upward)
              .thenAcceptAsync(
                  hit -> {
                    if (PreviewViewModel.paths(items).equals(PreviewViewModel.paths(models))) {
                      use.accept(items, hit);
                    }
                  },
                  Platform::runLater);
    }
  }

  /** Moves the clip and the turntable on, and runs only while one of them does. */
  private final class Clock extends AnimationTimer {
    private long last;

    void run(boolean running) {
      last = 0;
      if (running) {
        start();
      } else {
        stop();
      }
    }

    @Override
    public void handle(long now) {
      double seconds = last == 0 ? 0 : (now - last) / 1e9;
      last = now;
      playback.advance(seconds);
      if (turntable.get()) {
        orbit(-TURNTABLE_RADIANS_A_SECOND * seconds, 0);
      }
    }
  }
}
