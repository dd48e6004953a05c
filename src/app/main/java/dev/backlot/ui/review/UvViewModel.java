package dev.backlot.ui.review;

import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.PartId;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Hit;
import dev.backlot.render.scene.Leases;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.TextureView.Window;
import dev.backlot.render.scene.UvPatch;
import dev.backlot.render.scene.UvView;
import dev.backlot.render.scene.Visibility;
import dev.backlot.review.mesh.UvLayout;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.FrameLoop;
import dev.backlot.ui.preview.Parts;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.PreviewViewModel;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/**
 * The UV layout of the model that the preview has on screen. Points are in device pixels from the
 * pane's middle.
 */
final class UvViewModel {
  static final int WHOLE_MODEL = -1;
  static final int SELECTED_PART = -2;

  private static final double MARGIN = 0.9;

  /** What the patches follow from. */
  private record Source(TexturedModel content, Visibility visibility, int set, int scope) {}

  final FrameLoop loop;
  final IntegerProperty set = new SimpleIntegerProperty();

  /** A material's index, or one of the constants. */
  final IntegerProperty scope = new SimpleIntegerProperty(WHOLE_MODEL);

  final ObservableList<String> materials = FXCollections.observableArrayList();
  final StringProperty summary = new SimpleStringProperty("");

  /** The picked place on the texture, as x and y. */
  final ObjectProperty<@Nullable Vec3> marker = new SimpleObjectProperty<>();

  private final ObservableValue<Boolean> open;
  private final PreviewViewModel preview;
  private final Renderer renderer;
  private final Latest<Runnable> measurer;
  private final Map<Primitive, UvPatch> patches = new LinkedHashMap<>();
  private final Set<UvPatch> selected = new HashSet<>();
  private @Nullable Source source;
  private @Nullable UvLayout layout;
  private @Nullable Texture paper;
  private @Nullable Window window;
  private AtomicBoolean unwanted = new AtomicBoolean();
  private List<Object> measured = List.of();
  private int index;

  UvViewModel(PreviewSubject subject, ObservableValue<Boolean> open) {
    this.open = open;
    preview = subject.preview;
    renderer = subject.pipeline.renderer();
    loop = new FrameLoop(renderer, this::content);
    measurer = new Latest<>(subject.background, subject.pipeline.inbox(), Runnable::run);
    Widgets.onChange(this::follow, open, set, scope, preview.loop.shown);
    Widgets.onChange(loop::changed, preview.dark);
    preview.stage.picked.addListener((property, old, hit) -> mark(hit));
    follow();
  }

  private void follow() {
    FrameLoop.Shown shown = preview.loop.shown.get();
    if (!open.getValue()
        || shown == null
        || !(shown.content().scene() instanceof ModelStage stage)
        || stage.inCells()) {
      source = null;
      patches.clear();
      measure(List.of());
      loop.clear();
      return;
    }
    Parts.Ref part = preview.stage.parts.selected.get();
    index =
        Math.max(
            0,
            shown.content().items().stream()
                .map(PreviewItem::path)
                .toList()
                .indexOf(part == null ? null : part.model()));
    ShownModel model = stage.shownModels().get(index);
    List<String> names = model.model().materials().stream().map(Material::name).toList();
    if (!materials.equals(names)) {
      materials.setAll(names);
      scope.set(WHOLE_MODEL);
    }
    Source next = new Source(model.content(), model.visibility(), set.get(), scope.get());
    if (!next.equals(source)) {
      source = next;
      lay(next);
      loop.changed();
    }
  }

  private void lay(Source from) {
    Model model = from.content.model();
    Predicate<PartId> drawn = from.visibility.drawn(model);
    Predicate<PartId> tinted = from.visibility.tinted(model);
    boolean partOnly = from.scope == SELECTED_PART && from.visibility.selected() != null;
    patches.clear();
    selected.clear();
    for (int node = 0; node < model.nodes().size(); node++) {
      int mesh = model.nodes().get(node).mesh();
      List<Primitive> primitives = mesh < 0 ? List.of() : model.meshes().get(mesh).primitives();
      for (int i = 0; i < primitives.size(); i++) {
        PartId part = new PartId(node, i);
        Primitive primitive = primitives.get(i);
        // Copies of a mesh lie on one another by nature, so each counts once.
        if (drawn.test(part)
            && (from.scope < 0 || from.scope == primitive.material())
            && (tinted.test(part) || (!partOnly && !patches.containsKey(primitive)))) {
          UvPatch.of(model, part, primitive, from.set)
              .ifPresent(patch -> patches.put(primitive, patch));
        }
      }
    }
    patches.values().stream()
        .filter(patch -> !partOnly && tinted.test(patch.part()))
        .forEach(selected::add);
    List<Integer> sheets =
        (selected.isEmpty() ? patches.values() : selected)
            .stream().map(patch -> sheetOf(patch, from)).distinct().toList();
    paper =
        sheets.size() == 1
                && sheets.get(0) >= 0
                && from.content.textures().get(sheets.get(0)) instanceof TextureState.Ready ready
            ? ready.texture()
            : null;
    measure(List.of(model.storage(), from.set, Set.copyOf(patches.keySet()), model.materials()));
  }

  /** Returns the index of a patch's texture; without one, a number below 0 that its like share. */
  private static int sheetOf(UvPatch patch, Source from) {
    int material = patch.primitive().material();
    return new TreeMap<>(from.content.model().materials().get(material).textures())
        .values().stream()
            .filter(map -> map.uvSet() == from.set)
            .map(TextureBinding::texture)
            .findFirst()
            // A second set with no map is there for one lightmap.
            .orElse(from.set == 0 ? -1 - material : -1);
  }

  /** Finds the overlaps in the background, unless they were last found for the same key. */
  private void measure(List<Object> key) {
    if (key.equals(measured)) {
      return;
    }
    measured = key;
    unwanted.set(true);
    AtomicBoolean stale = new AtomicBoolean();
    unwanted = stale;
    discard(layout);
    layout = null;
    marker.set(null);
    Source from = source;
    summary.set(
        from == null
            ? ""
            : patches.isEmpty()
                ? "Nothing here has UV set " + (from.set + 1)
                : "Looking for overlaps…");
    if (from != null && !patches.isEmpty()) {
      Collection<List<UvPatch>> sheets =
          patches.values().stream()
              .collect(Collectors.groupingBy(patch -> sheetOf(patch, from)))
              .values();
      measurer.request(
          () -> {
            Optional<UvLayout> found =
                Leases.with(
                    List.of(from.content.model().storage()), () -> UvLayout.of(sheets, stale::get));
            return () ->
                found.ifPresent(stale.get() ? this::discard : known -> adopt(known, sheets.size()));
          });
    }
  }

  private void adopt(UvLayout found, int sheets) {
    layout = found;
    summary.set(
        String.format(
            Locale.ROOT,
            "%.1f%% used · %.1f%% overlaps (red) · %s mirrored (blue) · %s outside (yellow)%s",
            100 * found.used(),
            100 * found.overlapping(),
            Units.count(found.mirrored()),
            Units.count(found.outside()),
            sheets > 1 ? " · " + sheets + " separate layouts" : ""));
    loop.changed();
  }

  private void discard(@Nullable UvLayout old) {
    if (old != null) {
      old.overlaps().storage().close();
      var unused = renderer.forget(old.overlaps());
    }
  }

  private FrameLoop.@Nullable Content content() {
    return source == null
        ? null
        : new FrameLoop.Content(
            new UvView(
                source.content.model(),
                List.copyOf(patches.values()),
                Set.copyOf(selected),
                paper,
                layout == null ? null : layout.overlaps(),
                window(),
                preview.backdrop()),
            List.of());
  }

  private Window window() {
    return window == null
        ? new Window(0, 0, MARGIN * Math.min(loop.size().width(), loop.size().height()))
        : window;
  }

  void fit() {
    window = null;
    loop.changed();
  }

  /** Moves by a drag, and zooms about a point. */
  void move(Point2D drag, double factor, Point2D about) {
    Window from = window();
    double zoom = Math.max(4, Math.min(1e6, from.zoom() * factor));
    Point2D shift =
        about.multiply(1 / from.zoom() - 1 / zoom).subtract(drag.multiply(1 / from.zoom()));
    window = new Window(from.x() + shift.getX(), from.y() + shift.getY(), zoom);
    loop.changed();
  }

  /** Returns where a place on the texture is in the pane. */
  Point2D pointOf(Vec3 place) {
    return new Point2D(place.x() - 0.5 - window().x(), place.y() - 0.5 - window().y())
        .multiply(window().zoom());
  }

  /** Selects the part at a point, and marks the place on the model. */
  void pick(Point2D at) {
    FrameLoop.Shown shown = preview.loop.shown.get();
    Source from = source;
    if (from != null && shown != null && shown.content().scene() instanceof ModelStage stage) {
      Path path = shown.content().items().get(index).path();
      Window seen = window();
      var unused =
          renderer
              .pick(
                  stage,
                  index,
                  List.copyOf(patches.values()),
                  0.5 + seen.x() + at.getX() / seen.zoom(),
                  0.5 + seen.y() + at.getY() / seen.zoom())
              .thenAcceptAsync(
                  hit -> {
                    if (from.equals(source)) {
                      preview.stage.parts.selected.set(
                          hit.map(met -> new Parts.Ref(path, met.part())).orElse(null));
                      preview.stage.picked.set(hit.orElse(null));
                    }
                  },
                  Platform::runLater);
    }
  }

  private void mark(@Nullable Hit hit) {
    marker.set(null);
    if (source == null) {
      return;
    }
    preview.stage.points.setAll(hit == null ? List.of() : List.of(hit.point()));
    if (hit != null && hit.shownModel() == index) {
      Model model = source.content.model();
      Primitive primitive =
          model
              .meshes()
              .get(model.nodes().get(hit.part().node()).mesh())
              .primitives()
              .get(hit.part().primitive());
      UvPatch.of(model, hit.part(), primitive, set.get())
          .flatMap(
              patch -> Leases.with(List.of(model.storage()), () -> UvLayout.placeOf(patch, hit)))
          .ifPresent(marker::set);
    }
  }
}
