package dev.backlot.diff;

import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A model as lists of named things, each with its properties. It walks the model's records, so
 * whatever is added to them is compared with no change here. Vertices are left to {@link
 * SurfacePrint}.
 */
final class NamedThings {
  /** What follows from the rest, or is compared where it is used. */
  private static final Set<String> DERIVED =
      Set.of("facts", "standIns", "storage", "textures", "skins");

  private static final ClassValue<List<RecordComponent>> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
          return List.of(type.getRecordComponents());
        }
      };

  /** For each kind, the things of each name. */
  final Map<String, Map<String, List<Object>>> kinds = new LinkedHashMap<>();

  private final TexturedModel content;
  private final Model model;
  private final Set<String> stems;
  private final Map<Texture, Long> texels;

  /**
   * A property's value.
   *
   * @param exact tells any two apart
   */
  record Value(String exact, String words) {}

  /**
   * @param fileNames of both versions
   * @param texels the hashes of the textures that have been read already, to which it adds
   */
  NamedThings(TexturedModel content, List<String> fileNames, Map<Texture, Long> texels) {
    this.content = content;
    this.texels = texels;
    model = content.model();
    stems =
        fileNames.stream()
            .map(name -> Disk.stem(name.replaceFirst("(?i)\\.blmodel$", "")))
            .collect(Collectors.toSet());
    for (RecordComponent component : COMPONENTS.get(Model.class)) {
      String kind = component.getName();
      Object value = read(component, model);
      if (kind.equals("nodes")) {
        addNodes();
      } else if (kind.equals("materials")) {
        addMaterials();
      } else if (value instanceof List<?> things && !DERIVED.contains(kind)) {
        things.stream()
            .filter(thing -> !(thing instanceof Mesh mesh) || !properties(mesh).isEmpty())
            .forEach(
                thing ->
                    add(
                        kind.replace("viewpoints", "cameras"),
                        thing instanceof Record own ? name(own) : thing.toString(),
                        thing));
      } else if (value instanceof Map<?, ?> entries) {
        entries.forEach((key, entry) -> add(kind, key.toString(), entry));
      } else if (value instanceof String text && !text.isEmpty()) {
        add(kind, text, "");
      }
    }
  }

  private void add(String kind, String name, Object thing) {
    kinds
        .computeIfAbsent(kind, any -> new HashMap<>())
        .computeIfAbsent(name, any -> new ArrayList<>())
        .add(thing);
  }

  private void addNodes() {
    Set<Integer> joints =
        model.skins().stream().flatMap(skin -> skin.joints().stream()).collect(Collectors.toSet());
    for (int node = 0; node < model.nodes().size(); node++) {
      add(joints.contains(node) ? "bones" : "parts", nodeName(node), model.nodes().get(node));
    }
  }

  /** A map goes by its use and its texels, and not by its file's name. */
  private void addMaterials() {
    Set<Integer> drawn = new HashSet<>();
    for (Material material : model.materials()) {
      add("materials", material.name(), material.edit(bare -> bare.textures.clear()));
      material
          .textures()
          .forEach(
              (slot, map) -> {
                drawn.add(map.texture());
                add("textures", material.name() + ": " + slot.words(), map);
              });
    }
    IntStream.range(0, model.textures().size())
        .filter(texture -> !drawn.contains(texture))
        .forEach(texture -> add("textures", "not drawn", TextureBinding.of(texture)));
  }

  private String name(Record thing) {
    return neutral(String.valueOf(read(COMPONENTS.get(thing.getClass()).get(0), thing)));
  }

  String nodeName(int node) {
    return node < 0 ? "" : neutral(model.nodes().get(node).name());
  }

  /** A file with no name for its part calls it after itself. */
  private String neutral(String name) {
    return stems.contains(name) ? "(model)" : name;
  }

  /** Returns the same for the same things in any order. */
  long hash(List<Object> things) {
    return things.stream().mapToLong(thing -> Hash.text(0, properties(thing))).sum();
  }

  SortedMap<String, Value> properties(Object thing) {
    SortedMap<String, Value> all = new TreeMap<>();
    collect("", thing, all);
    return all;
  }

  private void collect(String label, Object value, Map<String, Value> all) {
    if (value instanceof Vec3 v) {
      double scale = label.endsWith("translation") ? model.facts().metresPerUnit() : 0;
      all.put(
          label,
          new Value(
              v.toString(),
              scale > 0
                  ? numbers(v.x() * scale, v.y() * scale, v.z() * scale) + " m"
                  : numbers(v.x(), v.y(), v.z())));
    } else if (value instanceof Vec4 v) {
      all.put(label, new Value(v.toString(), numbers(v.x(), v.y(), v.z(), v.w())));
    } else if (value instanceof Clip.Channel keys) {
      boolean ofNode = keys.property() != Clip.Property.MATERIAL;
      all.put(
          ofNode
              ? nodeName(keys.target()) + " " + keys.property().name().toLowerCase(Locale.ROOT)
              : model.materials().get(keys.target()).name() + " " + keys.pointer(),
          new Value(
              keys.interpolation() + " " + Hash.bytes(Hash.bytes(0, keys.times()), keys.values()),
              Units.count(keys.times().limit() / 4, "key")));
    } else if (value instanceof Record own && !(value instanceof Primitive)) {
      COMPONENTS
          .get(own.getClass())
          .forEach(
              component -> collectComponent(label, component.getName(), read(component, own), all));
    } else if (value instanceof Map<?, ?> entries) {
      entries.forEach(
          (key, entry) ->
              collect(
                  key instanceof Enum<?>
                      ? key.toString().toLowerCase(Locale.ROOT).replace('_', ' ')
                      : key.toString(),
                  entry,
                  all));
    } else if (value instanceof List<?> list) {
      list.forEach(
          each -> collect(each instanceof Mesh.Morph morph ? morph.name() : label, each, all));
    } else if (!(value instanceof Primitive)) {
      all.put(
          label,
          new Value(
              value.toString(),
              value instanceof Double number
                  ? Units.figure(number)
                  : value instanceof Boolean flag
                      ? flag ? "yes" : "no"
                      : value instanceof Enum<?>
                          ? value.toString().toLowerCase(Locale.ROOT)
                          : value.toString()));
    }
  }

  /** Puts names in the place of indices, which change with the order of a file. */
  private void collectComponent(String owner, String name, Object value, Map<String, Value> all) {
    switch (name) {
      case "name", "mesh", "skin" -> {}
      case "parent", "node" -> collect(name, nodeName((Integer) value), all);
      case "texture" ->
          all.put(
              "",
              content
                  .texture((Integer) value)
                  .map(
                      image ->
                          new Value(
                              "" + texels.computeIfAbsent(image, Hash::texels),
                              image.facts().width() + " × " + image.facts().height()))
                  .orElseGet(
                      () -> new Value(model.textures().get((Integer) value).name(), "missing")));
      default ->
          collect(
              (owner + " " + name.replaceAll("\\p{Lu}", " $0").toLowerCase(Locale.ROOT))
                  .replace("transform ", "")
                  .strip(),
              value,
              all);
    }
  }

  private static String numbers(double... values) {
    return DoubleStream.of(values)
        .mapToObj(Units::figure)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static Object read(RecordComponent component, Object owner) {
    try {
      return component.getAccessor().invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot read " + component, e);
    }
  }
}
