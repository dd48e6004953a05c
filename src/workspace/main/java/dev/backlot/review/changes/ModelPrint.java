package dev.backlot.review.changes;

import dev.backlot.base.Disk;
import dev.backlot.format.Clip;
import dev.backlot.format.Light;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Track;
import dev.backlot.format.Variant;
import dev.backlot.format.Viewpoint;
import dev.backlot.format.internal.Weight;
import dev.backlot.render.scene.TextureState;
import dev.backlot.render.scene.TexturedModel;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The named things in a model, each with a hash of what it is. Things of one name share an entry.
 */
final class ModelPrint {
  private final TexturedModel content;
  private final Model model;
  private final Set<String> stems;
  private final Map<Texture, Long> texels;

  /**
   * Takes the hashes of the textures that have been read already, and adds to them.
   *
   * @param fileNames of both versions
   */
  ModelPrint(TexturedModel content, List<String> fileNames, Map<Texture, Long> texels) {
    this.content = content;
    this.texels = texels;
    model = content.model();
    stems =
        fileNames.stream()
            .map(name -> Disk.stem(name.replaceFirst("(?i)\\.blmodel$", "")))
            .collect(Collectors.toSet());
  }

  private String name(int node) {
    String name = node < 0 ? "" : model.nodes().get(node).name();
    // A file with no name for its part calls it after itself.
    return stems.contains(name) ? "(model)" : name;
  }

  private long place(int node) {
    Node own = model.nodes().get(node);
    return Hash.text(
        0,
        List.of(
            own.parent() < 0 ? "" : name(own.parent()),
            own.transform(),
            model.extras().hidden().contains(node)));
  }

  private Set<Integer> joints() {
    return model.skins().stream()
        .flatMap(skin -> skin.joints().stream())
        .collect(Collectors.toSet());
  }

  Map<String, Long> parts() {
    Set<Integer> joints = joints();
    return sum(
        IntStream.range(0, model.nodes().size()).boxed().filter(node -> !joints.contains(node)),
        this::name,
        this::place);
  }

  Map<String, Long> bones() {
    return sum(joints().stream(), this::name, this::place);
  }

  Map<String, Long> materials() {
    return sum(
        model.materials().stream(),
        Material::name,
        each ->
            Hash.text(
                0,
                List.of(
                    each.shading(),
                    each.baseColour(),
                    each.metallic(),
                    each.roughness(),
                    each.specular(),
                    each.emissive(),
                    each.alpha(),
                    each.alphaCutoff(),
                    each.doubleSided(),
                    new TreeMap<>(each.layers().factors()))));
  }

  /** A map goes by its use and its texels, and not by its file's name. */
  Map<String, Long> maps() {
    Map<String, Long> maps = new HashMap<>();
    Set<Integer> drawn = new HashSet<>();
    for (Material material : model.materials()) {
      BiConsumer<Enum<?>, TextureBinding> add =
          (use, map) -> {
            drawn.add(map.texture());
            maps.merge(
                material.name() + ": " + use.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                Hash.text(
                    image(map.texture()),
                    List.of(map.uvSet(), map.strength(), map.sampler(), map.transform())),
                Long::sum);
          };
      material.textures().forEach(add);
      material.layers().textures().forEach(add);
    }
    IntStream.range(0, model.textures().size())
        .filter(texture -> !drawn.contains(texture))
        .forEach(texture -> maps.merge("not drawn", image(texture), Long::sum));
    return maps;
  }

  private long image(int texture) {
    return content.textures().get(texture) instanceof TextureState.Ready ready
        ? texels.computeIfAbsent(ready.texture(), Hash::texels)
        : Hash.text(0, model.textures().get(texture).name());
  }

  Map<String, Long> clips() {
    Map<String, Long> clips =
        sum(
            model.clips().stream(),
            Clip::name,
            clip ->
                clip.channels().stream()
                    .mapToLong(
                        each ->
                            keys(
                                List.of(name(each.node()), each.property(), each.interpolation()),
                                each.times(),
                                each.values()))
                    .sum());
    for (Track each : model.extras().tracks()) {
      clips.merge(
          model.clips().get(each.clip()).name(),
          keys(
              List.of(each.index(), each.property(), each.interpolation()),
              each.times(),
              each.values()),
          Long::sum);
    }
    return clips;
  }

  private static long keys(Object target, ByteBuffer times, ByteBuffer values) {
    return Hash.bytes(Hash.bytes(Hash.text(0, target), times), values);
  }

  Map<String, Long> lights() {
    return sum(
        model.extras().lights().stream(),
        Light::name,
        each ->
            Hash.text(
                0,
                List.of(
                    name(each.node()),
                    each.kind(),
                    each.colour(),
                    each.intensity(),
                    each.range(),
                    each.innerAngle(),
                    each.outerAngle())));
  }

  Map<String, Long> cameras() {
    return sum(
        model.extras().viewpoints().stream(),
        Viewpoint::name,
        each ->
            Hash.text(
                0,
                List.of(
                    name(each.node()),
                    each.orthographic(),
                    each.height(),
                    each.aspect(),
                    each.near(),
                    each.far())));
  }

  Map<String, Long> variants() {
    return sum(
        model.extras().variants().stream(), Variant::name, each -> Hash.text(0, each.swaps()));
  }

  long memory() {
    return Weight.of(model)
        + content.textures().stream()
            .distinct()
            .mapToLong(
                state ->
                    state instanceof TextureState.Ready ready
                        ? Weight.atFullSize(ready.texture())
                        : 0)
            .sum();
  }

  private static <T> Map<String, Long> sum(
      Stream<T> things, Function<T, String> name, Function<T, Long> hash) {
    return things.collect(Collectors.toMap(name, hash, Long::sum, HashMap::new));
  }
}
