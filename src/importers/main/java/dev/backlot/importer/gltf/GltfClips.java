package dev.backlot.importer.gltf;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Clip;
import dev.backlot.format.MaterialPointers;
import dev.backlot.importer.scene.SceneBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a document's animations, whether they name their targets plainly or by pointers. */
final class GltfClips {
  private static final Map<String, Clip.Property> PROPERTIES =
      Map.of(
          "translation",
          Clip.Property.TRANSLATION,
          "rotation",
          Clip.Property.ROTATION,
          "scale",
          Clip.Property.SCALE,
          "weights",
          Clip.Property.WEIGHTS,
          "extensions/KHR_node_visibility/visible",
          Clip.Property.VISIBLE);
  private static final Pattern POINTER = Pattern.compile("/(nodes|materials)/(\\d{1,9})/(.+)");

  private final SceneBuilder scene;
  private final Json root;
  private final Accessors accessors;
  private final GltfMaterials materials;

  /** What a channel changes. Its list is empty if it is neither a node nor a material. */
  private record ChannelTarget(String list, int index, String property) {
    static ChannelTarget of(Json channel) throws CompileException {
      Json target = channel.child("target");
      if (target.has("node")) {
        return new ChannelTarget("nodes", target.index("node"), target.text("path", ""));
      }
      String pointer =
          target.extension("KHR_animation_pointer").text("pointer", target.text("path", ""));
      Matcher parts = POINTER.matcher(pointer);
      return parts.matches()
          ? new ChannelTarget(parts.group(1), Integer.parseInt(parts.group(2)), parts.group(3))
          : new ChannelTarget("", 0, pointer);
    }

    String pointer() {
      return list.isEmpty() ? property : "/" + list + "/" + index + "/" + property;
    }
  }

  GltfClips(SceneBuilder scene, Json root, Accessors accessors, GltfMaterials materials) {
    this.scene = scene;
    this.root = root;
    this.accessors = accessors;
    this.materials = materials;
  }

  static Set<Integer> movedNodes(Json root) throws CompileException {
    Set<Integer> moved = new HashSet<>();
    for (Json animation : root.children("animations")) {
      for (Json channel : animation.children("channels")) {
        ChannelTarget target = ChannelTarget.of(channel);
        if (target.list.equals("nodes")
            && PROPERTIES.getOrDefault(target.property, Clip.Property.MATERIAL).moves()) {
          moved.add(target.index);
        }
      }
    }
    return moved;
  }

  /**
   * Adds one animation.
   *
   * @param placed where each of the document's nodes is in the scene, or -1
   * @param meshed the document's nodes that have a mesh in the scene
   */
  void read(Json animation, int[] placed, Set<Integer> meshed) throws IOException {
    List<Clip.Channel> channels = new ArrayList<>();
    Map<ChannelTarget, Clip.Channel> paints = new LinkedHashMap<>();
    for (Json channel : animation.children("channels")) {
      ChannelTarget target = ChannelTarget.of(channel);
      Json sampler = animation.element("samplers", channel.index("sampler"));
      Json owner = target.list.isEmpty() ? root : root.element(target.list, target.index);
      Clip.Property property = PROPERTIES.get(target.property);
      if (target.list.equals("materials")) {
        readMaterial(target, sampler, paints);
      } else if (target.list.isEmpty() || property == null) {
        passOver(target);
      } else if (placed[target.index] >= 0
          && (property != Clip.Property.WEIGHTS || meshed.contains(target.index))) {
        int width =
            switch (property) {
              case ROTATION -> 4;
              case TRANSLATION, SCALE -> 3;
              case VISIBLE, MATERIAL -> 1;
              case WEIGHTS -> GltfMeshes.targetCount(root.element("meshes", owner.index("mesh")));
            };
        keys(sampler, placed[target.index], property, width).ifPresent(channels::add);
      }
    }
    for (Map.Entry<ChannelTarget, Clip.Channel> paint : List.copyOf(paints.entrySet())) {
      holdPartners(paint.getKey(), paint.getValue().target(), paints);
    }
    channels.addAll(paints.values());
    scene.addClip(animation.text("name", ""), channels, animation.metadata(""));
  }

  private void readMaterial(
      ChannelTarget target, Json sampler, Map<ChannelTarget, Clip.Channel> paints)
      throws IOException {
    OptionalInt material = materials.find(target.index);
    int width =
        material.isEmpty()
            ? 0
            : MaterialPointers.width(scene.material(material.getAsInt()), target.property);
    if (width > 0) {
      keys(sampler, material.getAsInt(), Clip.Property.MATERIAL, width)
          .ifPresent(keys -> paints.put(target, pointed(keys, target)));
    } else if (material.isPresent()) {
      passOver(target);
    }
  }

  private void passOver(ChannelTarget target) {
    scene.warn(
        "The animation of \"" + target.pointer().replaceAll("/\\d+/", "/*/") + "\" is not played.");
  }

  /**
   * A material keeps only the product of some properties, so a still one gets a channel of one key.
   */
  private void holdPartners(
      ChannelTarget target, int material, Map<ChannelTarget, Clip.Channel> paints)
      throws CompileException {
    int split = target.property.indexOf(MaterialPointers.TRANSFORM);
    Map<String, double[]> partners = new TreeMap<>();
    if (split >= 0) {
      String prefix = target.property.substring(0, split) + MaterialPointers.TRANSFORM;
      partners.put(prefix + "offset", new double[] {0, 0});
      partners.put(prefix + "rotation", new double[] {0});
      partners.put(prefix + "scale", new double[] {1, 1});
    } else if (target.property.equals(MaterialPointers.EMISSIVE)
        || target.property.equals(MaterialPointers.EMISSIVE_STRENGTH)) {
      partners.put(MaterialPointers.EMISSIVE, new double[] {0, 0, 0});
      partners.put(MaterialPointers.EMISSIVE_STRENGTH, new double[] {1});
    }
    for (Map.Entry<String, double[]> partner : partners.entrySet()) {
      Json owner = root.element("materials", target.index).ownerOf(partner.getKey());
      String key = Json.lastKey(partner.getKey());
      double[] fallback = partner.getValue();
      double[] value =
          fallback.length == 1
              ? new double[] {owner.number(key, fallback[0])}
              : owner.numbers(key, fallback);
      float[] floats = new float[fallback.length];
      for (int i = 0; i < floats.length; i++) {
        floats[i] = (float) value[i];
      }
      ChannelTarget still = new ChannelTarget(target.list, target.index, partner.getKey());
      paints.putIfAbsent(
          still,
          pointed(
              scene.channel(
                  material, Clip.Property.MATERIAL, Clip.Interpolation.STEP, new float[1], floats),
              still));
    }
  }

  private static Clip.Channel pointed(Clip.Channel keys, ChannelTarget target) {
    return new Clip.Channel(
        keys.target(),
        keys.property(),
        target.property,
        keys.interpolation(),
        keys.times(),
        keys.values());
  }

  private Optional<Clip.Channel> keys(Json sampler, int node, Clip.Property property, int width)
      throws IOException {
    Clip.Interpolation how =
        switch (sampler.text("interpolation", "")) {
          case "STEP" -> Clip.Interpolation.STEP;
          case "CUBICSPLINE" -> Clip.Interpolation.CUBIC;
          default -> Clip.Interpolation.LINEAR;
        };
    float[] times = accessors.floats(sampler.index("input"), 1);
    int output = sampler.index("output");
    float[] values = accessors.floats(output, property.moves() ? width : accessors.width(output));
    long needed = (long) times.length * width * (how == Clip.Interpolation.CUBIC ? 3 : 1);
    if (needed == 0 || values.length != needed) {
      scene.warn("An animation channel whose keys and values do not match is left out.");
      return Optional.empty();
    }
    return Optional.of(scene.channel(node, property, how, times, values));
  }
}
