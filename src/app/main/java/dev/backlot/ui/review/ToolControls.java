package dev.backlot.ui.review;

import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Model;
import dev.backlot.format.Vec3;
import dev.backlot.review.maps.MapRole;
import dev.backlot.review.maps.SampleShape;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.Bars;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.PreviewMenus;
import dev.backlot.ui.preview.StageViewModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.CustomMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;

/** The controls of the tools that have no pane of their own. */
final class ToolControls {
  private ToolControls() {}

  /** From now on, clicks in the preview set the ruler's ends while it is open. */
  static List<Node> ruler(Review review) {
    StageViewModel stage = review.preview.stage;
    stage.measuring.bind(review.tool.isEqualTo(Tool.RULER));
    stage.picked.addListener(
        (property, old, hit) -> {
          if (hit != null && stage.measuring.get()) {
            stage.points.setAll(
                stage.points.size() == 1
                    ? List.of(stage.points.get(0), hit.point())
                    : List.of(hit.point()));
          }
        });
    return List.of(
        Bars.figure(
            Bindings.createStringBinding(
                () -> distance(stage.points, review.preview.items.get()), stage.points)));
  }

  private static String distance(List<Vec3> ends, List<PreviewItem> items) {
    if (ends.size() < 2) {
      return ends.isEmpty() ? "Click a point on the model" : "Click another point";
    }
    // One model is staged in its own unit, and several in metres.
    List<Model> models =
        items.stream()
            .flatMap(
                item ->
                    item instanceof PreviewItem.OfModel own
                        ? Stream.of(own.content().model())
                        : Stream.empty())
            .toList();
    double metres = models.size() == 1 ? models.get(0).facts().metresPerUnit() : 1;
    double x = Math.abs(ends.get(1).x() - ends.get(0).x());
    double y = Math.abs(ends.get(1).y() - ends.get(0).y());
    double z = Math.abs(ends.get(1).z() - ends.get(0).z());
    return Units.lengths(metres, Math.sqrt(x * x + y * y + z * z))
        + " · across "
        + Units.lengths(metres, Math.hypot(x, z))
        + " · up "
        + Units.lengths(metres, y);
  }

  static List<Node> density(StageViewModel stage) {
    List<Action> targets = new ArrayList<>();
    IntStream.of(64, 128, 256, 512, 1024, 2048, 4096)
        .forEach(
            pixels -> targets.add(Action.<Number>choice(pixels + " px/m", stage.density, pixels)));
    MenuButton target = Bars.menuButton("The target", PreviewMenus.items(targets));
    TextField own = Widgets.described(new TextField(), "Another target, in pixels a metre");
    own.setPromptText("Other");
    own.setPrefColumnCount(6);
    own.textProperty()
        .subscribe(
            text ->
                stage.density.set(
                    text.matches("[1-9][0-9]{0,5}")
                        ? Integer.parseInt(text)
                        : stage.density.get()));
    target.getItems().add(new CustomMenuItem(own, false));
    target.textProperty().bind(stage.density.map(pixels -> pixels + " px/m"));
    Region scale = Widgets.styled(new Region(), "heat-scale");
    Widgets.tip(scale, () -> "Green is the target. Grey has no base colour map.");
    return List.of(
        target,
        Bars.figure(stage.density.map(pixels -> Units.figure(pixels.doubleValue() / 4))),
        scale,
        Bars.figure(stage.density.map(pixels -> Units.count(4 * pixels.longValue()))));
  }

  static List<Node> material(LooseMaps maps) {
    MenuButton shape =
        Bars.menuButton(
            "Shape",
            PreviewMenus.items(
                Stream.of(SampleShape.values())
                    .map(each -> Action.choice(nameOf(each), maps.shape, each))
                    .toList()));
    shape.textProperty().bind(maps.shape.map(ToolControls::nameOf));
    MenuButton tiles =
        Bars.menuButton(
            "Tiling",
            PreviewMenus.items(
                IntStream.of(1, 2, 3, 4, 8, 16)
                    .mapToObj(n -> Action.<Number>choice("Tile " + n + " × " + n, maps.tiles, n))
                    .toList()));
    tiles.textProperty().bind(maps.tiles.map(n -> n + " × " + n));
    MenuButton roles = Bars.menuButton("What each file is a map of", List.of());
    roles.setText("Roles");
    MenuButton normals = Bars.menuButton("Which way the normal map's green points", List.of());
    maps.shown.subscribe(
        shown -> {
          roles
              .getItems()
              .setAll(
                  shown.entrySet().stream()
                      .map(map -> rolesOf(map.getKey(), map.getValue(), maps))
                      .toList());
          Widgets.show(normals, maps.normals().isPresent());
          maps.normals()
              .ifPresent(
                  map -> {
                    normals.setText(map.getKey() == MapRole.NORMAL ? "OpenGL" : "DirectX");
                    normals
                        .getItems()
                        .setAll(
                            choices(
                                map.getValue(),
                                map.getKey(),
                                List.of(MapRole.NORMAL, MapRole.NORMAL_DIRECTX),
                                maps));
                  });
        });
    return List.of(shape, tiles, roles, normals);
  }

  private static Menu rolesOf(Path file, MapRole role, LooseMaps maps) {
    Menu menu = new Menu(Disk.name(file) + ": " + role.title());
    menu.setMnemonicParsing(false);
    menu.getItems().setAll(choices(file, role, List.of(MapRole.values()), maps));
    return menu;
  }

  private static List<MenuItem> choices(
      Path file, MapRole now, List<MapRole> roles, LooseMaps maps) {
    return PreviewMenus.items(
        roles.stream()
            .map(
                role ->
                    new Action(
                        role.title(),
                        () -> maps.setRole(file, role),
                        new SimpleBooleanProperty(role == now)))
            .toList());
  }

  private static String nameOf(SampleShape shape) {
    return shape.name().charAt(0) + shape.name().substring(1).toLowerCase(Locale.ROOT);
  }
}
