package dev.backlot.ui.review;

import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Model;
import dev.backlot.format.TexturedModel;
import dev.backlot.review.maps.MapRole;
import dev.backlot.review.maps.SampleShape;
import dev.backlot.review.maps.TriedTextures;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.PreviewItem;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;

/** Shows loose textures as one material, on a shape. */
final class MaterialTool implements ReviewTool {
  private final PreviewSubject subject;
  private final ObjectProperty<SampleShape> shape = new SimpleObjectProperty<>(SampleShape.BALL);
  private final IntegerProperty tiles = new SimpleIntegerProperty(1);
  private final ObjectProperty<Map<MapRole, Path>> drawn = new SimpleObjectProperty<>(Map.of());
  private final Map<SampleShape, Model> shapes = new EnumMap<>(SampleShape.class);
  private List<Path> files = List.of();

  MaterialTool(Context context) {
    subject = context.subject();
    Widgets.onChange(subject::updateSoon, shape, tiles);
  }

  @Override
  public Optional<List<PreviewItem>> replace(List<PreviewItem> selected) {
    if (subject.kind() != AssetKind.TEXTURE) {
      return Optional.empty();
    }
    List<Path> chosen =
        subject.selection.stream()
            .limit(MapRole.values().length)
            .map(CatalogEntry::path)
            .sorted()
            .toList();
    files =
        chosen.size() > 1 || subject.neighbours.maps().isEmpty()
            ? chosen
            : subject.neighbours.maps();
    drawn.set(TriedTextures.byRole(files, subject.book.marks()));
    TexturedModel bare =
        new TexturedModel(shapes.computeIfAbsent(shape.get(), SampleShape::model), List.of());
    return Optional.of(
        List.of(
            new PreviewItem.OfModel(
                Collections.min(files).resolveSibling(name()),
                subject.withTextures(bare, new TriedTextures(Map.of("", drawn.get()), tiles.get())),
                false)));
  }

  /** Returns what the files' names begin with, and how many they are. */
  private String name() {
    String first = Disk.name(Collections.min(files));
    int shared =
        files.stream()
            .mapToInt(file -> Arrays.mismatch(first.toCharArray(), Disk.name(file).toCharArray()))
            .filter(at -> at >= 0)
            .min()
            .orElse(first.length());
    String stem = first.substring(0, shared).replaceFirst("[-_. ][^-_. ]*$", "");
    return (stem.isEmpty() ? "Material" : stem) + " (" + Units.count(files.size(), "map") + ")";
  }

  @Override
  public List<Node> controls() {
    List<MapRole> normalRoles = List.of(MapRole.NORMAL, MapRole.NORMAL_DIRECTX);
    Action normals =
        Action.menu(
            "Which way the normal map's green points",
            () ->
                normalRoles.stream()
                    .flatMap(role -> Stream.ofNullable(drawn.get().get(role)))
                    .flatMap(file -> roles(file, normalRoles).stream())
                    .toList());
    return List.of(
        Menus.button(
            Action.menu(
                "Shape",
                Stream.of(SampleShape.values())
                    .map(each -> Action.choice(Widgets.title(each), shape, each))
                    .toList()),
            shape.map(Widgets::title)),
        Menus.button(
            Action.menu(
                "Tiling",
                IntStream.of(1, 2, 3, 4, 8, 16)
                    .mapToObj(n -> Action.<Number>choice("Tile " + n + " × " + n, tiles, n))
                    .toList()),
            tiles.map(n -> n + " × " + n)),
        Menus.button(
            Action.menu(
                "Roles",
                () ->
                    files.stream()
                        .map(
                            file ->
                                Action.menu(
                                    Disk.name(file) + ": " + roleOf(file).title(),
                                    roles(file, List.of(MapRole.values()))))
                        .toList())),
        Widgets.shownWhile(
            Menus.button(
                normals,
                drawn.map(maps -> maps.containsKey(MapRole.NORMAL) ? "OpenGL" : "DirectX")),
            drawn.map(maps -> !Collections.disjoint(maps.keySet(), normalRoles))));
  }

  private MapRole roleOf(Path file) {
    return MapRole.of(file, subject.book.marks());
  }

  private List<Action> roles(Path file, List<MapRole> roles) {
    return roles.stream()
        .map(
            role ->
                new Action(
                    role.title(),
                    () ->
                        subject.book.edit(
                            "Set a map's role",
                            marks -> marks.setRole(file, Optional.of(role.name()))),
                    new SimpleBooleanProperty(role == roleOf(file))))
        .toList();
  }
}
