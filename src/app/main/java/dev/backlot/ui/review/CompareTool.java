package dev.backlot.ui.review;

import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import dev.backlot.format.Texture;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.pose.PartId;
import dev.backlot.format.pose.Pose;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Frame;
import dev.backlot.render.scene.FrameQuality;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.RenderScene;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.Visibility;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.Bars;
import dev.backlot.ui.preview.FrameLoop;
import dev.backlot.ui.preview.FrameView;
import dev.backlot.ui.preview.Gestures;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.Screen;
import dev.backlot.ui.preview.Viewport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.effect.Blend;
import javafx.scene.effect.BlendMode;
import javafx.scene.effect.Effect;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * Draws the other of two compared assets as the preview has just drawn its own, beside or over it.
 */
final class CompareTool implements ReviewTool {
  private enum Way {
    SIDE_BY_SIDE,
    WIPE,
    FLIP,
    DIFFERENCE
  }

  private final ObjectProperty<Way> way = new SimpleObjectProperty<>(Way.SIDE_BY_SIDE);

  /** Holds the other picture while the two are side by side. */
  private final Screen beside;

  private final PreviewSubject subject;
  private final Comparison comparison;
  private final ChangeTable changes;
  private final Action flip;
  private final Viewport viewport;
  private final FrameLoop loop;
  private final FrameView picture;
  private final StackPane over;
  private final DoubleProperty wipe = new SimpleDoubleProperty(0.5);
  private final BooleanProperty flipped = new SimpleBooleanProperty();
  private final StringProperty left = new SimpleStringProperty("");
  private final StringProperty right = new SimpleStringProperty("");
  private final StringProperty other = new SimpleStringProperty("");
  private final Rectangle cut = new Rectangle();
  private final Region edge = Widgets.styled(new Region(), "wipe-edge");

  CompareTool(Context context) {
    subject = context.subject();
    viewport = context.viewport();
    comparison = new Comparison(subject.background, subject.pipeline.inbox());
    changes = new ChangeTable(comparison);
    flip =
        new Action("Flip between the two", this::flip, Action.is(way, Way.FLIP))
            .key("Shift+X")
            .when(comparison.pair.isNotNull());
    Widgets.onChange(() -> comparison.show(null), context.open());
    Widgets.onChange(context.layoutChanged(), way, comparison.pair);
    loop = new FrameLoop(subject.pipeline.renderer(), this::content);
    picture = new FrameView(loop, size -> {});
    over = new StackPane();
    over.setMouseTransparent(true);
    beside = new Screen(subject.preview);
    beside
        .getChildren()
        .add(
            Widgets.styled(Screen.column(Pos.TOP_LEFT, Screen.caption("title", other)), "heading"));
    Gestures.install(beside, subject.preview);
    cut.widthProperty().bind(viewport.widthProperty().multiply(wipe));
    cut.heightProperty().bind(viewport.heightProperty());
    edge.translateXProperty().bind(cut.widthProperty());
    StackPane.setAlignment(edge, Pos.CENTER_LEFT);
    viewport.frames.getChildren().addAll(over, edge);
    viewport
        .getChildren()
        .addAll(
            Widgets.styled(Screen.column(Pos.TOP_LEFT, Screen.caption("title", left)), "heading"),
            Widgets.styled(
                Screen.column(Pos.TOP_RIGHT, Screen.caption("title", right)), "heading"));
    Widgets.onChange(this::compose, way, flipped, comparison.pair);
    subject.preview.loop.shown.subscribe(
        shown -> {
          if (shown != null
              && shown.quality() != FrameQuality.REFINED
              && comparison.pair.get() != null) {
            loop.moved();
          } else {
            loop.changed();
          }
        });
    compose();
  }

  @Override
  public Optional<List<PreviewItem>> replace(List<PreviewItem> selected) {
    PreviewSubject.Trial trial = subject.trial.get();
    Comparison.Pair pair =
        trial != null
            ? new Comparison.Pair(
                subject.sourceOf(trial),
                Disk.name(trial.source()),
                subject.item(trial.result()),
                "Exported")
            : selected.isEmpty() ? null : pair(selected);
    comparison.show(pair);
    return Optional.ofNullable(pair).map(both -> List.of(both.after()));
  }

  /** Returns the two that are selected, or else the one with its earlier version, or with a pin. */
  private Comparison.@Nullable Pair pair(List<PreviewItem> selected) {
    List<CatalogEntry> two = subject.selection.stream().limit(3).toList();
    if (two.size() == 2 && two.get(0).kind() == two.get(1).kind()) {
      return labelled(subject.item(two.get(0).path()), subject.item(two.get(1).path()));
    } else if (two.size() != 1) {
      return null;
    }
    PreviewItem item = selected.get(0);
    Comparison.Pair saved = subject.lastSave.comparison.pair.get();
    return saved != null
        ? saved
        : subject
            .pinned(
                pin ->
                    pin.isWhole()
                        && subject.pipeline.kindOf(pin.path()) == two.get(0).kind()
                        && !pin.path().equals(item.path()))
            .map(pin -> labelled(pin, item))
            .orElse(null);
  }

  private Comparison.Pair labelled(PreviewItem before, PreviewItem after) {
    Function<PreviewItem, String> label =
        item ->
            before.name().equals(after.name()) ? subject.library.shorten(item.path()) : item.name();
    return new Comparison.Pair(before, label.apply(before), after, label.apply(after));
  }

  @Override
  public List<Region> pictures(Viewport own) {
    return comparison.pair.get() != null && way.get() == Way.SIDE_BY_SIDE
        ? List.of(beside, own)
        : List.of(own);
  }

  @Override
  public Optional<Node> below() {
    return Optional.of(
        comparison.pair.get() != null
            ? changes
            : Widgets.paragraph(
                "Select two models or two textures, or pin one and select another.", "uv-summary"));
  }

  @Override
  public List<Action> actions() {
    return List.of(flip);
  }

  private void compose() {
    Comparison.Pair pair = comparison.pair.get();
    Way now = pair == null ? Way.SIDE_BY_SIDE : way.get();
    StackPane home = now == Way.SIDE_BY_SIDE ? beside : over;
    if (!home.getChildren().contains(picture)) {
      home.getChildren().add(0, picture);
    }
    over.setVisible(now != Way.FLIP || flipped.get());
    over.setClip(now == Way.WIPE ? cut : null);
    over.setBlendMode(now == Way.DIFFERENCE ? BlendMode.DIFFERENCE : null);
    edge.setVisible(now == Way.WIPE);
    viewport.frames.setEffect(now == Way.DIFFERENCE ? doubled(doubled(null)) : null);
    viewport.heading.setVisible(pair == null);
    String before =
        pair == null
            ? ""
            : pair.labelBefore()
                + (pair.before() instanceof PreviewItem.Failed failed
                    ? ": " + failed.reason()
                    : "");
    String after = pair == null ? "" : pair.labelAfter();
    other.set(before);
    right.set(now == Way.WIPE ? after : "");
    left.set(
        switch (now) {
          case SIDE_BY_SIDE -> after;
          case WIPE -> before;
          case FLIP -> flipped.get() ? before : after;
          case DIFFERENCE -> "Black where the two look the same";
        });
    if (pair == null || pair.before().storages().isEmpty()) {
      loop.clear();
    } else {
      loop.changed();
    }
  }

  /** Adds a picture to itself, so that small differences show. */
  private static Effect doubled(@Nullable Effect input) {
    return new Blend(BlendMode.ADD, input, input);
  }

  private FrameLoop.@Nullable Content content() {
    Comparison.Pair pair = comparison.pair.get();
    FrameLoop.Shown shown = subject.preview.loop.shown.get();
    if (pair == null || shown == null) {
      return null;
    }
    Frame.View view = shown.frame().view();
    RenderScene scene = null;
    if (pair.before() instanceof PreviewItem.OfModel before
        && shown.content().scene() instanceof ModelStage stage
        && view != null) {
      Model own = stage.shownModels().get(0).model();
      Model model = before.content().model();
      Camera camera =
          subject.trial.get() == null
              ? view.camera().moved(own, model)
              : view.camera().refitted(own, model);
      scene = like(stage, camera, before.content());
    } else if (pair.before() instanceof PreviewItem.OfTexture before
        && shown.content().scene() instanceof TextureView sheet) {
      scene = like(sheet, before.texture());
    }
    return scene == null ? null : new FrameLoop.Content(scene, List.of(pair.before()));
  }

  /** Shows the same moment of the clip of the same name, and hides the parts of the same names. */
  private static ModelStage like(ModelStage stage, Camera camera, TexturedModel content) {
    ShownModel own = stage.shownModels().get(0);
    Model model = content.model();
    int clip =
        own.pose().clip() < 0
            ? -1
            : model.clips().stream()
                .map(Clip::name)
                .toList()
                .indexOf(own.model().clips().get(own.pose().clip()).name());
    Set<String> hiddenNames =
        own.visibility().hidden().stream()
            .filter(part -> part.primitive() < 0)
            .map(part -> own.model().nodes().get(part.node()).name())
            .filter(name -> !name.isBlank())
            .collect(Collectors.toSet());
    Set<PartId> hidden =
        IntStream.range(0, model.nodes().size())
            .filter(node -> hiddenNames.contains(model.nodes().get(node).name()))
            .mapToObj(PartId::whole)
            .collect(Collectors.toSet());
    ShownModel shown =
        new ShownModel(
            content,
            own.up() == own.model().facts().up() ? model.facts().up() : own.up(),
            new Pose(clip, own.pose().seconds(), Map.of()),
            new Visibility(true, hidden, null, null));
    return new ModelStage(List.of(shown), camera, stage.settings());
  }

  /** Shows a texture of another size as large. */
  private static TextureView like(TextureView sheet, Texture texture) {
    double scale =
        sheet.layout() == TextureView.Layout.SKY
            ? 1
            : (double) texture.levels().get(0).width() / sheet.texture().levels().get(0).width();
    TextureView.Window window = sheet.window();
    return new TextureView(
        texture,
        sheet.layout(),
        new TextureView.Window(window.x() * scale, window.y() * scale, window.zoom() / scale),
        sheet.channel(),
        Math.min(sheet.level(), texture.levels().size() - 1),
        sheet.exposure(),
        sheet.backdrop());
  }

  /** Shows the other of the two, flipping from now on. */
  private void flip() {
    flipped.set(way.get() != Way.FLIP || !flipped.get());
    way.set(Way.FLIP);
  }

  @Override
  public List<Node> controls() {
    Slider slider = Bars.slider("Wipe", wipe, 0, 1, 0.05);
    slider.visibleProperty().bind(way.isEqualTo(Way.WIPE));
    return List.of(
        Action.choice("Side by side", way, Way.SIDE_BY_SIDE).tool("Both"),
        Action.choice("One on each side of a line", way, Way.WIPE).tool("Wipe"),
        flip.tool("Flip"),
        Action.choice("Their difference, four times as bright", way, Way.DIFFERENCE)
            .tool("Difference"),
        slider);
  }
}
