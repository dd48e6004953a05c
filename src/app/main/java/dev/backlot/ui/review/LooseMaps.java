package dev.backlot.ui.review;

import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Model;
import dev.backlot.format.TexturedModel;
import dev.backlot.marks.Marks;
import dev.backlot.review.maps.MapRole;
import dev.backlot.review.maps.SampleShape;
import dev.backlot.review.maps.TriedTextures;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.workspace.library.MarkBook;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Loose textures as a material: on a shape of their own, or tried on a model. */
final class LooseMaps {
  final ObjectProperty<SampleShape> shape = new SimpleObjectProperty<>(SampleShape.BALL);
  final IntegerProperty tiles = new SimpleIntegerProperty(1);

  /** The files on the shape, each with its role. */
  final ObjectProperty<Map<Path, MapRole>> shown = new SimpleObjectProperty<>(Map.of());

  private final Supplies supplies;
  private final MarkBook book;
  private final Map<SampleShape, Model> shapes = new EnumMap<>(SampleShape.class);

  LooseMaps(Supplies supplies, MarkBook book) {
    this.supplies = supplies;
    this.book = book;
  }

  PreviewItem onShape(List<Path> files) {
    Map<Path, MapRole> roles = new TreeMap<>();
    files.forEach(file -> roles.put(file, MapRole.of(file, book.marks())));
    if (!roles.equals(shown.get())) {
      shown.set(roles);
    }
    TriedTextures outfit =
        new TriedTextures(Map.of("", TriedTextures.byRole(files, book.marks())), tiles.get());
    TexturedModel bare =
        new TexturedModel(shapes.computeIfAbsent(shape.get(), SampleShape::model), List.of());
    return new PreviewItem.OfModel(
        Collections.min(files).resolveSibling(nameOf(files)),
        supplies.dressed(bare, outfit),
        false);
  }

  /** Returns what the files' names begin with, and how many they are. */
  private static String nameOf(List<Path> files) {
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

  void setRole(Path file, MapRole role) {
    book.edit("Set a map's role", marks -> marks.setRole(file, Optional.of(role.name())));
  }

  /** Returns the normal map that is drawn on the shape. */
  Optional<Map.Entry<MapRole, Path>> normals() {
    return TriedTextures.byRole(List.copyOf(shown.get().keySet()), book.marks()).entrySet().stream()
        .filter(map -> map.getKey() == MapRole.NORMAL || map.getKey() == MapRole.NORMAL_DIRECTX)
        .findFirst();
  }

  /** Returns a model in what the user has tried on it. */
  TexturedModel asTried(PreviewItem.OfModel item, List<Offer> offers) {
    TriedTextures outfit = TriedTextures.triedOn(item.path(), book.marks());
    long count =
        outfit.maps().values().stream().flatMap(maps -> maps.values().stream()).distinct().count();
    if (count == 0) {
      return item.content();
    }
    offers.add(
        new Offer(
            Units.count(count, "texture") + " tried on " + item.name(),
            "Take off",
            () -> takeOff(item.path())));
    return supplies.dressed(item.content(), outfit);
  }

  /** Each takes the place of one of the same role. An empty name stands for every material. */
  void tryOn(Path model, String material, List<Path> files) {
    Marks marks = book.marks();
    Set<MapRole> roles =
        files.stream().map(file -> MapRole.of(file, marks)).collect(Collectors.toSet());
    Stream<Path> kept =
        marks.tried(model).getOrDefault(material, List.of()).stream()
            .filter(file -> !roles.contains(MapRole.of(file, marks)));
    List<Path> all = Stream.concat(kept, files.stream()).toList();
    book.edit("Try a texture", editor -> editor.tryOn(model, material, all));
  }

  private void takeOff(Path model) {
    book.edit("Take off the tried textures", editor -> editor.tryOn(model, "", List.of()));
  }
}
