package dev.backlot.importer.godot;

import dev.backlot.compiler.resolve.Resolver;
import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Channel;
import dev.backlot.format.Vec3;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.godot.GodotFile.Resource;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Maps Godot's materials to ours. */
final class GodotMaterials {
  private static final int MULTIPLY = 1;

  private final GodotFiles files;
  private final Map<Resource, Look> looks = new HashMap<>();

  GodotMaterials(GodotFiles files) {
    this.files = files;
  }

  static boolean isOne(Resource resource) {
    return resource.type().matches("(Standard|ORM)Material3D")
        || (resource.type().equals("ShaderMaterial") && !guess(resource).members().isEmpty());
  }

  Look.Source source(Tree reference, GodotFile from) {
    return () -> of(files.resource(reference, from));
  }

  Look of(Optional<Resource> found) throws IOException {
    if (found.isPresent() && !looks.containsKey(found.get())) {
      Resource material = found.get();
      boolean guessed = !material.type().matches("(Standard|ORM)Material3D");
      if (guessed) {
        files.scene.warn(
            Faults.quote(material.name())
                + " has a shader of its own, whose code is not read. Its look is a guess from the names of its parameters.");
      }
      Tree properties = guessed ? guess(material) : material.properties();
      looks.put(
          material,
          new Look(
              new Mapping(material, properties).material(),
              properties.flag("vertex_color_use_as_albedo", false)));
    }
    return found.map(looks::get).orElse(Look.PLAIN);
  }

  /**
   * Returns a shader's parameters that have the usual names, as a standard material's properties.
   */
  private static Tree guess(Resource material) {
    List<Map.Entry<String, Tree>> usual = new ArrayList<>();
    for (Map.Entry<String, Tree> parameter : material.properties().members()) {
      String name =
          parameter.getKey().replaceFirst("^shader_parameter/", "").toLowerCase(Locale.ROOT);
      Tree value = parameter.getValue();
      boolean texture = value.tag().equals("ExtResource");
      if (name.matches(
              "(texture_)?(albedo|diffuse|(base|main)_?(colou?r|tex(ture)?))(_(colou?r|tex(ture)?|map))?")
          && (texture || value.tag().equals("Color"))) {
        usual.add(Map.entry(texture ? "albedo_texture" : "albedo_color", value));
      } else if (name.matches("(texture_)?normal(_?(tex(ture)?|map))?") && texture) {
        usual.addAll(
            List.of(
                Map.entry("normal_texture", value), Map.entry("normal_enabled", Tree.of("true"))));
      } else if (name.matches("roughness|metallic") && !texture) {
        usual.add(Map.entry(name, value));
      }
    }
    return Tree.named(usual);
  }

  private final class Mapping {
    private final Resource resource;
    private final Tree given;
    private final Material.Builder out;

    Mapping(Resource resource, Tree given) {
      this.resource = resource;
      this.given = given;
      out = new Material.Builder(resource.name());
    }

    Material material() {
      out.baseColour = Look.colour(given.get("albedo_color").numbers(1, 1, 1, 1));
      bind(Slot.BASE_COLOUR, "albedo_texture", Channel.USUAL, 1, 0);
      int transparency = given.whole("transparency", 0);
      out.alpha =
          transparency == 2 || transparency == 3
              ? Material.Alpha.MASK
              : transparency != 0 ? Material.Alpha.BLEND : Material.Alpha.OPAQUE;
      out.alphaCutoff = Look.share(given.number("alpha_scissor_threshold", 0.5));
      out.doubleSided = given.whole("cull_mode", 0) != 0;
      out.shading =
          given.whole("shading_mode", 1) == 0
              ? Material.Shading.UNLIT
              : Material.Shading.METALLIC_ROUGHNESS;
      out.metallic = Look.share(given.number("metallic", 0));
      out.roughness = Look.share(given.number("roughness", 1));
      boolean packed = resource.type().startsWith("ORM");
      if (packed && bind(Slot.METALLIC_ROUGHNESS, "orm_texture", Channel.USUAL, 1, 0)) {
        out.metallic = 1;
        out.roughness = 1;
      }
      bind(Slot.METALLIC, "metallic_texture", channel("metallic"), 1, 0);
      bind(Slot.ROUGHNESS, "roughness_texture", channel("roughness"), 1, 0);
      if (given.flag("normal_enabled", false)) {
        bind(Slot.NORMAL, "normal_texture", Channel.USUAL, given.number("normal_scale", 1), 0);
      }
      if (given.flag("ao_enabled", false)) {
        bind(
            Slot.OCCLUSION,
            packed ? "orm_texture" : "ao_texture",
            channel("ao"),
            1,
            given.flag("ao_on_uv2", false) ? 1 : 0);
      }
      if (given.flag("emission_enabled", false)) {
        glow();
      }
      if (given.flag("clearcoat_enabled", false)) {
        out.layers =
            out.layers
                .with(Layers.Term.CLEARCOAT, Look.share(given.number("clearcoat", 1)))
                .with(
                    Layers.Term.CLEARCOAT_ROUGHNESS,
                    Look.share(given.number("clearcoat_roughness", 0.5)));
      }
      if (given.flag("uv1_triplanar", false) && !out.textures.isEmpty()) {
        files.scene.warn(
            Faults.quote(resource.name())
                + " projects its textures from three sides. They are drawn by the mesh's UVs.");
      }
      return out.build();
    }

    /** By default the colour is added to the map, and is then black. */
    private void glow() {
      boolean mapped =
          bind(
              Slot.EMISSIVE,
              "emission_texture",
              Channel.USUAL,
              1,
              given.flag("emission_on_uv2", false) ? 1 : 0);
      Vec3 colour =
          mapped && given.whole("emission_operator", 0) != MULTIPLY
              ? Vec3.ONE
              : Look.colour(given.get("emission").numbers(0, 0, 0, 1)).xyz();
      out.emissive =
          colour.times(100 * Look.share(given.number("emission_energy_multiplier", 1) / 100));
    }

    /** The fifth choice is grey, for which red stands. */
    private Channel channel(String map) {
      int index = given.whole(map + "_texture_channel", 0);
      return index >= 1 && index <= 3 ? new Channel(index, 1, 0) : Channel.USUAL;
    }

    private boolean bind(Slot slot, String property, Channel channel, double strength, int uvSet) {
      Tree reference = given.get(property);
      Tree heading =
          resource
              .file()
              .outer(reference)
              .filter(outer -> !outer.text("path").matches("(?s).*\\.t?res"))
              .orElse(null);
      if (heading == null) {
        if (reference.exists()) {
          files.scene.warn(
              Faults.quote(resource.name())
                  + " has a texture that Godot makes or packs itself, which is not drawn.");
        }
        return false;
      }
      GodotFiles.Place place = files.place(heading, resource.file());
      Vec3 scale = given.get("uv" + (uvSet + 1) + "_scale").vector(1);
      Vec3 offset = given.get("uv" + (uvSet + 1) + "_offset").vector(0);
      int filter = given.whole("texture_filter", 3);
      TextureBinding.Wrap wrap =
          given.flag("texture_repeat", true)
              ? TextureBinding.Wrap.REPEAT
              : TextureBinding.Wrap.CLAMP;
      out.textures.put(
          slot,
          new TextureBinding(
              files
                  .scene
                  .textures()
                  .link(Resolver.plain(place.reference()), place.from(), ImageUse.of(slot)),
              uvSet,
              Double.isFinite(strength) ? strength : 1,
              new TextureBinding.Sampler(wrap, wrap, filter % 2 == 1, filter % 2 == 1, filter >= 2),
              new TextureBinding.UvTransform(scale.x(), 0, offset.x(), 0, scale.y(), offset.y()),
              channel));
      return true;
    }
  }
}
