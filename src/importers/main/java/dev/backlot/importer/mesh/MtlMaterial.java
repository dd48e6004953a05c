package dev.backlot.importer.mesh;

import dev.backlot.base.MtlMap;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.TextureBinding.UvTransform;
import dev.backlot.format.TextureBinding.Wrap;
import dev.backlot.format.Vec3;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.Phong;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Lines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One {@code newmtl} block. */
final class MtlMaterial {
  private static final Map<String, Slot> SLOTS =
      Map.of(
          "kd", Slot.BASE_COLOUR,
          "ke", Slot.EMISSIVE,
          "d", Slot.OPACITY,
          "pr", Slot.ROUGHNESS,
          "pm", Slot.METALLIC,
          "ao", Slot.OCCLUSION,
          "bump", Slot.NORMAL,
          "norm", Slot.NORMAL,
          "kn", Slot.NORMAL);

  /** Blender writes its roughness and metalness maps under these names. */
  private static final Map<String, Slot> BLENDER_SLOTS =
      Map.of("ns", Slot.ROUGHNESS, "refl", Slot.METALLIC);

  private final String name;
  private final Path file;
  private final boolean fromBlender;
  private final Phong phong = new Phong();
  private final Map<String, String> maps = new LinkedHashMap<>();

  /** Every map, also those that a later one of their kind replaces. */
  private final List<String> statements = new ArrayList<>();

  private boolean statesDiffuse;
  private boolean statesOpacity;
  private boolean statesMetallic;
  private boolean reflects;
  private double ambient = 1;

  MtlMaterial(String name, Path file, boolean fromBlender) {
    this.name = name;
    this.file = file;
    this.fromBlender = fromBlender;
    phong.linear = fromBlender;
  }

  void read(Lines lines) throws CompileException {
    String keyword = lines.keyword();
    switch (keyword) {
      case "kd" -> {
        phong.diffuse = colour(lines);
        statesDiffuse = true;
      }
      case "ks" -> phong.specular = colour(lines);
      case "ke" -> phong.emissive = colour(lines);
      case "ns" -> phong.exponent = lines.number();
      case "pr" -> phong.roughness = lines.number();
      case "pm" -> {
        phong.metallic = lines.number();
        statesMetallic = true;
      }
      case "ka" -> ambient = fromBlender ? lines.number() : ambient;
      case "illum" -> reflects = Set.of("3", "6").contains(lines.word());
      case "d" -> {
        lines.accept("-halo");
        phong.opacity = lines.number();
        statesOpacity = true;
      }
      case "tr" -> {
        // Exporters disagree on which way Tr runs, and none means "invisible" by 1.
        double transparency = lines.number();
        phong.opacity = statesOpacity || transparency >= 1 ? phong.opacity : 1 - transparency;
      }
      default -> {
        if (MtlMap.isKeyword(keyword)) {
          String statement = Lines.decode(lines.rest());
          statements.add(statement);
          maps.put(keyword.replace("map_", ""), statement);
        }
      }
    }
  }

  private static Vec3 colour(Lines lines) throws CompileException {
    double red = lines.number();
    return lines.hasWord()
        ? new Vec3(red, lines.number(), lines.number())
        : new Vec3(red, red, red);
  }

  Material toMaterial(SceneBuilder scene, boolean coloured) {
    for (Map.Entry<String, String> map : maps.entrySet()) {
      link(scene, map.getKey(), map.getValue());
    }
    boolean textured = phong.maps.containsKey(Slot.BASE_COLOUR);
    // In Blender a texture replaces the colour; elsewhere the two are multiplied.
    if ((textured && fromBlender) || (!statesDiffuse && (textured || coloured))) {
      phong.diffuse = Vec3.ONE;
    }
    if (fromBlender && phong.roughness < 0 && phong.exponent > 0) {
      phong.roughness = Math.max(0, 1 - Math.sqrt(phong.exponent / 1000));
    }
    // Without its PBR option, Blender marks a metal as reflecting and writes Metallic as Ka.
    if (fromBlender && reflects && !statesMetallic) {
      phong.metallic = ambient;
    }
    return phong.toMaterial(name, scene);
  }

  void mentionMaps(SceneBuilder scene) {
    statements.forEach(statement -> scene.textures().mention(MtlMap.parse(statement).name(), file));
  }

  /** A map that has no slot is still linked, so that it counts as used, or as missing. */
  private void link(SceneBuilder scene, String kind, String statement) {
    MtlMap map = MtlMap.parse(statement);
    if (map.name().isEmpty()) {
      return;
    }
    Slot slot = SLOTS.getOrDefault(kind, fromBlender ? BLENDER_SLOTS.get(kind) : null);
    ImageUse use = slot == null ? ImageUse.of(kind.startsWith("k")) : ImageUse.of(slot);
    int texture = scene.textures().link(map.name(), file, use);
    if (slot != null && !(kind.equals("bump") && maps.containsKey("norm"))) {
      phong.maps.put(slot, binding(texture, slot, map.options()));
    }
  }

  private static TextureBinding binding(int texture, Slot slot, Map<String, List<String>> options) {
    Wrap wrap = List.of("on").equals(options.get("clamp")) ? Wrap.CLAMP : Wrap.REPEAT;
    double scaleV = number(options, "s", 1, 1);
    // The options are for a v that runs up the image.
    UvTransform transform =
        new UvTransform(
            number(options, "s", 0, 1),
            0,
            number(options, "o", 0, 0),
            0,
            scaleV,
            1 - scaleV - number(options, "o", 1, 0));
    double strength = slot == Slot.NORMAL ? number(options, "bm", 0, 1) : 1;
    return new TextureBinding(
        texture, 0, strength, new Sampler(wrap, wrap, true, true, true), transform);
  }

  private static double number(
      Map<String, List<String>> options, String option, int index, double absent) {
    List<String> values = options.getOrDefault(option, List.of());
    return index < values.size() ? Double.parseDouble(values.get(index)) : absent;
  }
}
