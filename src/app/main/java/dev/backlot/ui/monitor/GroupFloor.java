package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Priority;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Units;
import dev.backlot.content.LoadedModel;
import dev.backlot.content.LoadedTexture;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.format.pose.Pose;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.Visibility;
import dev.backlot.review.maps.MapRole;
import dev.backlot.review.maps.SampleShape;
import dev.backlot.review.maps.TriedTextures;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.FloorScene;
import dev.backlot.ui.preview.StageViewModel;
import dev.backlot.ui.review.PreviewSubject;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;
import dev.backlot.workspace.loading.Holds;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.MonitorSource.Group;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Lays the chosen group out on the preview's floor: a box for each member until its model or
 * texture is finalized. It adds no reference to the window's own loads. What a game has loaded, it
 * loads here too.
 */
public final class GroupFloor {
  private static final int MOST_CELLS = 2500;

  /** What a box stands for, and its colour in linear light. */
  private enum BoxKind {
    WAITING(0.09, 0.1, 0.12),
    RUNNING(0.02, 0.1, 0.9),
    FAILED(0.7, 0.04, 0.03),
    NOT_DRAWN(0.04, 0.36, 0.08);

    @SuppressWarnings("ImmutableEnumChecker") // It is a record of numbers.
    final Vec4 colour;

    BoxKind(double red, double green, double blue) {
      colour = new Vec4(red, green, blue, 1);
    }
  }

  private final MonitorViewModel model;
  private final AssetPipeline pipeline;
  private final Holds ofGame;
  private final PreviewSubject subject;
  private final ObservableValue<Boolean> wanted;
  private final Map<BoxKind, TexturedModel> boxes = new EnumMap<>(BoxKind.class);
  private final Runnable refreshSoon = new Throttle(this::refresh, Duration.millis(120));
  private @Nullable Model tile;
  private List<AssetId<?>> members = List.of();

  public GroupFloor(
      MonitorViewModel model,
      AssetPipeline pipeline,
      HeldAssets held,
      PreviewSubject subject,
      StageViewModel stage,
      ObservableValue<Boolean> wanted) {
    this.model = model;
    this.pipeline = pipeline;
    this.subject = subject;
    this.wanted = wanted;
    ofGame = held.newHolder("floor", Priority.NORMAL, refreshSoon);
    Widgets.onChange(this::refresh, wanted, model.chosenGroup, model.picked);
    Widgets.onChange(refreshSoon, model.edition);
    stage.picked.addListener(
        (property, before, hit) -> {
          if (stage.floor.get() != null) {
            model.pick(
                hit == null || hit.shownModel() >= members.size()
                    ? List.of()
                    : List.of(members.get(hit.shownModel())));
          }
        });
  }

  private void refresh() {
    Group group = wanted.getValue() ? model.chosenGroup.get() : null;
    List<AssetId<?>> all = group == null ? List.of() : group.members();
    members = all.subList(0, Math.min(MOST_CELLS, all.size()));
    Set<AssetId<?>> needed = new HashSet<>();
    if (group == null || members.isEmpty()) {
      subject.floor.set(null);
      dropShapes();
    } else {
      Set<AssetId<?>> picked = Set.copyOf(model.picked.get());
      List<ShownModel> cells =
          members.stream()
              .map(id -> shown(content(id, group, needed), picked.contains(id)))
              .toList();
      String name =
          members.stream()
              .filter(picked::contains)
              .findFirst()
              .map(id -> " › " + AssetPipeline.nameOf(id))
              .orElse(all.size() > MOST_CELLS ? ", the first " + Units.count(MOST_CELLS) : "");
      FloorScene next = new FloorScene(group, group.facts().name() + name, cells);
      if (!next.equals(subject.floor.get())) {
        subject.floor.set(next);
      }
    }
    ofGame.keepOnly(needed);
  }

  private static ShownModel shown(TexturedModel content, boolean picked) {
    return new ShownModel(
        content,
        content.model().facts().up(),
        Pose.REST,
        picked ? new Visibility(true, Set.of(), null, Visibility.WHOLE_MODEL) : Visibility.ALL);
  }

  private TexturedModel content(AssetId<?> id, Group group, Set<AssetId<?>> needed) {
    AssetStatus status = model.status(id).filter(known -> group.has(id)).orElse(null);
    if (status == null || status.state() != AssetState.READY) {
      return box(
          status == null
              ? BoxKind.WAITING
              : status.state() == AssetState.FAILED
                  ? BoxKind.FAILED
                  : LoadStatuses.isRunning(status) ? BoxKind.RUNNING : BoxKind.WAITING);
    }
    Optional<? extends AssetId<?>> own =
        !model.attached.get()
            ? Optional.of(id)
            : id.file()
                .filter(file -> AssetKind.of(file, pipeline.compiler()).isPresent())
                .map(pipeline::idOf);
    if (model.attached.get()) {
      own.ifPresent(
          file -> {
            needed.add(file);
            ofGame.hold(file);
          });
    }
    Object value = own.flatMap(file -> pipeline.assets().find(file)).orElse(null);
    if (value instanceof LoadedModel loaded) {
      return loaded.textured();
    }
    return value instanceof LoadedTexture texture && !TextureView.isCube(texture.data())
        ? new TexturedModel(tile(), List.of(new TextureState.Ready(texture.data())))
        : box(BoxKind.NOT_DRAWN);
  }

  /** It keeps the facts of the whole cube, and so takes less of its cell than a model does. */
  private TexturedModel box(BoxKind kind) {
    return boxes.computeIfAbsent(
        kind,
        key ->
            new TexturedModel(
                SampleShape.CUBE
                    .model()
                    .edit(
                        cube -> {
                          cube.nodes.replaceAll(
                              node ->
                                  node.placed(
                                      -1,
                                      new Transform.Trs(
                                          new Vec3(0, -0.2, 0),
                                          Transform.IDENTITY.rotation(),
                                          new Vec3(0.6, 0.6, 0.6))));
                          cube.materials.replaceAll(material -> Material.plain("Box", kind.colour));
                        }),
                List.of()));
  }

  private Model tile() {
    if (tile == null) {
      tile =
          new TriedTextures(Map.of("", Map.of(MapRole.BASE_COLOUR, Path.of("member"))), 1)
              .on(SampleShape.PLANE.model())
              .model();
    }
    return tile;
  }

  private void dropShapes() {
    Stream.concat(boxes.values().stream().map(TexturedModel::model), Stream.ofNullable(tile))
        .forEach(
            shape -> {
              shape.storage().close();
              var unused = pipeline.renderer().forget(shape);
            });
    boxes.clear();
    tile = null;
  }
}
