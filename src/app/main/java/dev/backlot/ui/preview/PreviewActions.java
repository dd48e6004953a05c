package dev.backlot.ui.preview;

import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.ModelFacts;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings.Overlay;
import dev.backlot.ui.common.Action;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/**
 * The preview's actions but for the light's, each with its name, its shortcut and when it applies.
 */
public final class PreviewActions {
  static final String REST_POSE = "Rest pose";
  private static final double ORBIT_STEP = Math.toRadians(15);
  private static final double ZOOM_STEP = 1.25;

  private final PreviewViewModel preview;
  private final StageViewModel stage;
  private final TextureViewModel textureView;
  private final BooleanBinding anything;
  private final BooleanBinding animated;
  final BooleanBinding anyClips;

  PreviewActions(PreviewViewModel preview) {
    this.preview = preview;
    stage = preview.stage;
    textureView = preview.textureView;
    anything = stage.active.or(textureView.active);
    animated = Bindings.isNotEmpty(stage.playback.clips);
    anyClips = animated.or(Bindings.isNotEmpty(stage.playback.clipFiles));
  }

  /** Returns every action, by menu. */
  List<Action> menus() {
    return List.of(
        camera(),
        shading(),
        variants(),
        levels(),
        light(),
        guides(),
        Action.menu(
            "Animation",
            List.of(play(), stepBack(), stepOn(), inPlace(), clips(), speeds()),
            nextClips()),
        Action.menu("Parts", List.of(hide(), isolate(), showAll(), nextLevel(), resetMorphs())),
        Action.menu(
            "Texture",
            Stream.of(TextureView.Channel.values()).map(this::channel).toList(),
            List.of(actualSize(), tiled(), sky(), mips())));
  }

  Action camera() {
    return Action.menu(
        "Camera",
        views(),
        List.of(frame(), orthographic(), turntable(), keepCamera()),
        List.of(
            Action.menu("The file's cameras", this::viewpoints),
            Action.menu("Up axis", upAxes()),
            Action.menu("Move", nudges(), zooms())));
  }

  Action shading() {
    return Action.menu(
        "Shading",
        modes(ViewMode.SHADED, ViewMode.TEXEL_DENSITY),
        modes(ViewMode.BASE_COLOUR, ViewMode.VERTEX_COLOUR),
        nextModes());
  }

  Action light() {
    return new LightActions(preview, this).menu();
  }

  Action guides() {
    return Action.menu(
        "Guides",
        List.of(
            overlay("Grid", Overlay.GRID, "G"),
            overlay("Bounding box", Overlay.BOUNDS, "B"),
            overlay("Skeleton", Overlay.SKELETON, "J").when(stage.skinned),
            overlay("Wire over the surface", Overlay.WIRE, "W"),
            overlay("Pivot", Overlay.PIVOT, "P"),
            overlay("A figure of 1.8 m", Overlay.FIGURE, "Shift+P")));
  }

  Action either(String text, Runnable onStage, Runnable onTexture) {
    return new Action(text, () -> (stage.active.get() ? onStage : onTexture).run()).when(anything);
  }

  Action frame() {
    return either("Frame", stage::frame, textureView::fit).key("F");
  }

  List<Action> zooms() {
    return List.of(
        zoom("Zoom in", ZOOM_STEP).key("Equals"), zoom("Zoom out", 1 / ZOOM_STEP).key("Minus"));
  }

  private Action zoom(String text, double factor) {
    return either(text, () -> stage.zoom(factor), () -> textureView.zoom(factor, Point2D.ZERO));
  }

  List<Action> views() {
    Camera usual = Camera.THREE_QUARTER;
    return List.of(
        view("Front", 0, 0).key("1"),
        view("Right", Math.PI / 2, 0).key("3"),
        view("Top", 0, Math.PI / 2).key("7"),
        view("Back", Math.PI, 0).key("Shortcut+1"),
        view("Left", -Math.PI / 2, 0).key("Shortcut+3"),
        view("Bottom", 0, -Math.PI / 2).key("Shortcut+7"),
        view("Three-quarter", usual.yaw(), usual.pitch()).key("9"));
  }

  private Action view(String text, double yaw, double pitch) {
    return new Action(text, () -> stage.jump(camera -> camera.facing(yaw, pitch)))
        .when(stage.active);
  }

  List<Action> nudges() {
    return List.of(
        nudge("left", -1, 0).key("4"),
        nudge("right", 1, 0).key("6"),
        nudge("up", 0, 1).key("8"),
        nudge("down", 0, -1).key("2"));
  }

  private Action nudge(String way, int right, int up) {
    return either(
        "Orbit or move " + way,
        () -> stage.orbit(right * ORBIT_STEP, up * ORBIT_STEP),
        () -> textureView.drag(-80 * right, 80 * up));
  }

  Action orthographic() {
    return new Action(
            "Orthographic",
            () -> stage.jump(camera -> camera.withOrthographic(!camera.orthographic())),
            stage.camera.map(Camera::orthographic))
        .key("5")
        .when(stage.active);
  }

  Action turntable() {
    return Action.toggle("Turntable", stage.turntable).key("T").when(stage.active);
  }

  Action keepCamera() {
    return Action.toggle("Keep the camera between files", preview.keepCamera).key("K");
  }

  List<Action> upAxes() {
    List<Action> actions = new ArrayList<>();
    actions.add(Action.<ModelFacts.@Nullable Up>choice("As the file says", stage.up, null));
    for (ModelFacts.Up up : ModelFacts.Up.values()) {
      actions.add(Action.<ModelFacts.@Nullable Up>choice(up + " up", stage.up, up));
    }
    return actions;
  }

  List<Action> modes(ViewMode first, ViewMode last) {
    return Stream.of(ViewMode.values())
        .filter(mode -> mode.compareTo(first) >= 0 && mode.compareTo(last) <= 0)
        .map(mode -> Action.choice(label(mode), stage.mode, mode).when(stage.active))
        .toList();
  }

  List<Action> nextModes() {
    List<ViewMode> all = List.of(ViewMode.values());
    List<ViewMode> shadings = all.subList(0, all.indexOf(ViewMode.BASE_COLOUR));
    return List.of(
        new Action("Next shading", () -> cycle(stage.mode, shadings, 1))
            .key("Z")
            .when(stage.active),
        new Action("Previous shading", () -> cycle(stage.mode, shadings, -1))
            .key("Shift+Z")
            .when(stage.active),
        nextChannel("Next channel", 1).key("V"),
        nextChannel("Previous channel", -1).key("Shift+V"));
  }

  private Action nextChannel(String text, int places) {
    List<ViewMode> channels =
        Stream.of(ViewMode.values())
            .filter(mode -> mode == ViewMode.SHADED || mode.compareTo(ViewMode.BASE_COLOUR) >= 0)
            .toList();
    return either(
        text,
        () -> cycle(stage.mode, channels, places),
        () -> cycle(textureView.channel, List.of(TextureView.Channel.values()), places));
  }

  private static <T> void cycle(ObjectProperty<T> choice, List<T> all, int places) {
    choice.set(all.get(Math.floorMod(Math.max(0, all.indexOf(choice.get())) + places, all.size())));
  }

  Action levels() {
    Parts parts = stage.parts;
    return Action.menu(
        "Level of detail",
        () ->
            Stream.concat(
                    parts.levels.stream()
                        .map(
                            level ->
                                new Action(
                                    "LOD " + level,
                                    () -> parts.showLevel(level),
                                    Action.is(parts.level, level))),
                    Stream.of(
                        new Action("All levels", () -> parts.showLevel(null), parts.level.isNull())
                            .when(Bindings.isNotEmpty(parts.levels))))
                .toList());
  }

  Action nextLevel() {
    Parts parts = stage.parts;
    return new Action(
            "Next level of detail",
            () ->
                parts.showLevel(
                    parts.levels.get(
                        (parts.levels.indexOf(parts.level.get()) + 1) % parts.levels.size())))
        .key("Shift+D")
        .when(Bindings.isNotEmpty(parts.levels));
  }

  List<Action> nextClips() {
    return List.of(
        new Action("Next clip", () -> stage.playback.next(1)).key("E").when(anyClips),
        new Action("Previous clip", () -> stage.playback.next(-1)).key("Q").when(anyClips));
  }

  Action inPlace() {
    return Action.toggle("Keep in place", stage.playback.inPlace).when(animated);
  }

  static String label(ViewMode mode) {
    return switch (mode) {
      case SHADED -> "Shaded";
      case UNLIT -> "Unlit";
      case WIREFRAME -> "Wireframe";
      case NORMALS -> "Normals";
      case UV_CHECKER -> "UV checker";
      case BACK_FACES -> "Back faces";
      case TEXEL_DENSITY -> "Texel density";
      case BASE_COLOUR -> "Base colour";
      case METALLIC -> "Metalness";
      case ROUGHNESS -> "Roughness";
      case NORMAL_MAP -> "Normal map";
      case OCCLUSION -> "Occlusion";
      case EMISSIVE -> "Emission";
      case ALPHA -> "Alpha";
      case VERTEX_COLOUR -> "Vertex colour";
    };
  }

  Action overlay(String text, Overlay overlay, String key) {
    return stage.switchOf(text, overlay).key(key).when(stage.active);
  }

  List<Action> viewpoints() {
    return IntStream.range(0, stage.viewpoints.size())
        .mapToObj(
            i ->
                new Action(
                    stage.viewpoints.get(i),
                    () -> stage.jump(camera -> camera.through(i)),
                    stage.camera.map(camera -> camera.viewpoint() == i)))
        .toList();
  }

  Action variants() {
    return Action.menu(
        "Variant",
        () ->
            Stream.concat(
                    Stream.of(
                        Action.<@Nullable String>choice("Default", stage.variant, null)
                            .when(Bindings.isNotEmpty(stage.variants))),
                    VariantMenu.items(stage.variants, stage.variant))
                .toList());
  }

  Action play() {
    return new Action("Play or pause", stage.playback::playOrPause).key("Space").when(animated);
  }

  Action stepBack() {
    return new Action("Previous frame", () -> stage.playback.step(-1)).key("Comma").when(animated);
  }

  Action stepOn() {
    return new Action("Next frame", () -> stage.playback.step(1)).key("Period").when(animated);
  }

  Action clips() {
    return Action.menu("Clip", this::clipChoices);
  }

  private List<Action> clipChoices() {
    List<Action> actions = new ArrayList<>();
    actions.add(clip(REST_POSE, null).when(anyClips));
    stage.playback.clips.forEach(name -> actions.add(clip(name, name)));
    for (Path file : stage.playback.clipFiles) {
      actions.add(
          Action.<@Nullable Path>choice("From " + Disk.name(file), stage.playback.clipFile, file));
    }
    return actions;
  }

  private Action clip(String text, @Nullable String name) {
    return new Action(
        text, () -> stage.playback.choose(name), Action.is(stage.playback.clip, name));
  }

  Action speeds() {
    return Action.menu(
        "Speed",
        Stream.of(0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
            .map(
                v ->
                    Action.<Number>choice(Units.figure(v) + "×", stage.playback.speed, v)
                        .when(animated))
            .toList());
  }

  Action hide() {
    return new Action("Hide or show the selected part", stage.parts::hideSelected)
        .key("H")
        .when(stage.parts.selected.isNotNull());
  }

  Action isolate() {
    Parts parts = stage.parts;
    return new Action(
            "Isolate the selected part", parts::toggleIsolated, parts.isolated.isNotNull())
        .key("I")
        .when(parts.selected.isNotNull().or(parts.isolated.isNotNull()));
  }

  Action showAll() {
    Parts parts = stage.parts;
    return new Action("Show all parts", parts::showAll)
        .key("Shift+H")
        .when(parts.isolated.isNotNull().or(Bindings.isNotEmpty(parts.hidden)));
  }

  Action resetMorphs() {
    return new Action("Reset the morph targets", stage.parts.weights::clear)
        .when(Bindings.isNotEmpty(stage.parts.weights));
  }

  Action channel(TextureView.Channel channel) {
    String text =
        switch (channel) {
          case RGBA -> "Colour with alpha";
          case RGB -> "Colour without alpha";
          case RED -> "Red";
          case GREEN -> "Green";
          case BLUE -> "Blue";
          case ALPHA -> "Alpha";
        };
    return Action.choice(text, textureView.channel, channel).when(textureView.active);
  }

  Action mips() {
    return Action.menu(
        "Mip level",
        () ->
            IntStream.range(0, textureView.levels.size())
                .mapToObj(
                    i ->
                        Action.<Number>choice(textureView.levels.get(i), textureView.level, i)
                            .when(textureView.active))
                .toList());
  }

  Action tiled() {
    return layout("Tile 3 × 3", TextureView.Layout.TILED)
        .when(textureView.active.and(textureView.cube.not()));
  }

  Action sky() {
    return layout("See as a sky", TextureView.Layout.SKY)
        .when(textureView.active.and(textureView.surrounds));
  }

  private Action layout(String text, TextureView.Layout layout) {
    return new Action(
        text,
        () ->
            textureView.layout.set(
                textureView.layout.get() == layout ? TextureView.Layout.FLAT : layout),
        Action.is(textureView.layout, layout));
  }

  Action actualSize() {
    return new Action("Actual size", textureView::actualSize)
        .key("0")
        .when(textureView.active.and(textureView.layout.isNotEqualTo(TextureView.Layout.SKY)));
  }
}
