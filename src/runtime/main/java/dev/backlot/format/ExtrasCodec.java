package dev.backlot.format;

import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sections of a compiled model that hold its {@link Extras}. */
final class ExtrasCodec {
  private static final String TREES = "box trees";

  private static final String POLYGONS = "polygons";
  private static final String LEVELS = "levels of detail";
  private static final String LAYERS = "layers";
  private static final String VARIANTS = "variants";
  private static final String LIGHTS = "lights";
  private static final String CAMERAS = "cameras";
  private static final String TRACKS = "tracks";
  private static final String HIDDEN = "hidden nodes";
  private static final String CONCEALED = "hidden meshes";
  private static final String UPSIDE_DOWN = "upside down";

  private ExtrasCodec() {}

  /** Writes what a stand-in has too. */
  static void write(Model model, ContainerWriter out) {
    Extras extras = model.extras();
    List<Layers> layers = model.materials().stream().map(Material::layers).toList();
    list(
        LAYERS,
        layers.stream().allMatch(Layers.NONE::equals) ? List.of() : layers,
        out,
        each -> {
          out.list(
              new TreeMap<>(each.factors()).entrySet(),
              factor -> {
                out.choice(factor.getKey());
                out.vec3(factor.getValue());
              });
          out.list(
              new TreeMap<>(each.textures()).entrySet(),
              texture -> {
                out.choice(texture.getKey());
                new ModelEncoder(out).binding(texture.getValue());
              });
        });
    list(
        VARIANTS,
        extras.variants(),
        out,
        variant -> {
          out.text(variant.name());
          out.list(
              variant.swaps(),
              swap -> List.of(swap.mesh(), swap.primitive(), swap.material()).forEach(out::i32));
        });
    list(
        LIGHTS,
        extras.lights(),
        out,
        light -> {
          out.text(light.name());
          out.i32(light.node());
          out.choice(light.kind());
          out.vec3(light.colour());
          List.of(light.intensity(), light.range(), light.innerAngle(), light.outerAngle())
              .forEach(out::f64);
        });
    list(
        CAMERAS,
        extras.viewpoints(),
        out,
        view -> {
          out.text(view.name());
          out.i32(view.node());
          out.flag(view.orthographic());
          List.of(view.height(), view.aspect(), view.near(), view.far()).forEach(out::f64);
        });
    list(
        TRACKS,
        extras.tracks(),
        out,
        track -> {
          out.i32(track.clip());
          out.choice(track.subject());
          out.i32(track.index());
          out.text(track.property());
          out.choice(track.interpolation());
          out.buffer(track.times());
          out.buffer(track.values());
        });
    list(HIDDEN, new TreeSet<>(extras.hidden()), out, out::i32);
    list(
        CONCEALED,
        extras.concealed(),
        out,
        each -> List.of(each.node(), each.mesh(), each.skin()).forEach(out::i32));
    list(
        LEVELS,
        new TreeMap<>(extras.levels()).entrySet(),
        out,
        each -> List.of(each.getKey(), each.getValue()).forEach(out::i32));
    if (extras.upsideDown()) {
      out.section(UPSIDE_DOWN, () -> out.flag(true));
    }
  }

  static Extras read(ContainerReader in) throws IOException {
    return Extras.NONE
        .withVariants(
            list(
                VARIANTS,
                in,
                row ->
                    new Variant(
                        row.text(),
                        row.list(swap -> new Variant.Swap(swap.i32(), swap.i32(), swap.i32())))))
        .withLights(
            list(
                LIGHTS,
                in,
                row ->
                    new Light(
                        row.text(),
                        row.i32(),
                        row.choice(Light.Kind.class),
                        row.vec3(),
                        row.f64(),
                        row.f64(),
                        row.f64(),
                        row.f64())))
        .withViewpoints(
            list(
                CAMERAS,
                in,
                row ->
                    new Viewpoint(
                        row.text(),
                        row.i32(),
                        row.flag(),
                        row.f64(),
                        row.f64(),
                        row.f64(),
                        row.f64())))
        .withTracks(
            list(
                TRACKS,
                in,
                row ->
                    new Track(
                        row.i32(),
                        row.choice(Track.Subject.class),
                        row.i32(),
                        row.text(),
                        row.choice(Clip.Interpolation.class),
                        row.buffer(),
                        row.buffer())))
        .withHidden(
            Set.copyOf(list(HIDDEN, in, ContainerReader::i32)),
            list(CONCEALED, in, row -> new Extras.Concealed(row.i32(), row.i32(), row.i32())))
        .withLevels(
            list(LEVELS, in, row -> Map.entry(row.i32(), row.i32())).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Math::min)))
        .withUpsideDown(in.section(UPSIDE_DOWN, ContainerReader::flag, false));
  }

  static List<Material> withLayers(List<Material> plain, ContainerReader in) throws IOException {
    List<Layers> layers =
        list(
            LAYERS,
            in,
            row ->
                new Layers(terms(row, ContainerReader::vec3), terms(row, ModelDecoder::binding)));
    return layers.isEmpty()
        ? plain
        : IntStream.range(0, plain.size()).mapToObj(i -> plain.get(i).with(layers.get(i))).toList();
  }

  /** Passes over a term that a later release has added. */
  private static <T> Map<Layers.Term, T> terms(ContainerReader in, ContainerReader.Part<T> value)
      throws IOException {
    Map<Layers.Term, T> known = new HashMap<>();
    for (Map.Entry<String, T> entry : in.list(row -> Map.entry(row.text(), value.read(row)))) {
      Stream.of(Layers.Term.values())
          .filter(term -> term.name().equals(entry.getKey()))
          .forEach(term -> known.put(term, entry.getValue()));
    }
    return known;
  }

  private static <T> void list(
      String name, Collection<T> values, ContainerWriter out, Consumer<T> write) {
    if (!values.isEmpty()) {
      out.section(name, () -> out.list(values, write));
    }
  }

  private static <T> List<T> list(String name, ContainerReader in, ContainerReader.Part<T> each)
      throws IOException {
    return in.section(name, section -> section.list(each), List.of());
  }

  /** Writes what goes with the full meshes, and which a stand-in therefore lacks. */
  static void writeOfMeshes(Model model, ContainerWriter out) {
    perPrimitive(TREES, model, model.extras().trees(), out, tree -> out.buffer(tree.data()));
    perPrimitive(POLYGONS, model, model.extras().polygons(), out, out::buffer);
  }

  static Extras readOfMeshes(Extras extras, List<Mesh> meshes, ContainerReader in)
      throws IOException {
    return extras
        .withTrees(
            perPrimitive(
                TREES, meshes, in, primitive -> row -> new BoxTree(primitive, row.buffer())))
        .withPolygons(perPrimitive(POLYGONS, meshes, in, primitive -> ContainerReader::buffer));
  }

  private static <T> void perPrimitive(
      String name, Model model, Map<Primitive, T> values, ContainerWriter out, Consumer<T> write) {
    if (!values.isEmpty()) {
      out.section(
          name,
          () -> {
            for (Primitive primitive : primitives(model.meshes())) {
              Optional<T> value = Optional.ofNullable(values.get(primitive));
              out.flag(value.isPresent());
              value.ifPresent(write);
            }
          });
    }
  }

  private static <T> Map<Primitive, T> perPrimitive(
      String name,
      List<Mesh> meshes,
      ContainerReader in,
      Function<Primitive, ContainerReader.Part<T>> read)
      throws IOException {
    return in.section(
        name,
        section -> {
          Map<Primitive, T> values = new HashMap<>();
          for (Primitive primitive : primitives(meshes)) {
            if (section.flag()) {
              values.put(primitive, read.apply(primitive).read(section));
            }
          }
          return values;
        },
        Map.of());
  }

  private static List<Primitive> primitives(List<Mesh> meshes) {
    return meshes.stream().flatMap(mesh -> mesh.primitives().stream()).toList();
  }
}
