package dev.backlot.render.pass;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Primitive;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec4;
import dev.backlot.render.gl.Environment;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.GpuTexture;
import dev.backlot.render.gl.Program;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.scene.Leases;
import dev.backlot.render.scene.RenderException;
import dev.backlot.render.scene.TextureState;
import dev.backlot.render.scene.TextureState.Absent;
import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.Vectors;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Chooses the variant of surface.frag for each piece of a frame, and gives it its material. */
final class Shading {
  /** In the order of their texture units. */
  private static final List<Slot> SLOTS = List.of(Slot.values());

  /** The modes that show the material, and so its cut-outs and its missing textures. */
  private static final Set<ViewMode> MATERIAL_MODES = EnumSet.of(ViewMode.SHADED, ViewMode.UNLIT);

  private final Gpu gpu;
  private final Lens lens;
  private final ViewSettings settings;
  private final @Nullable Environment environment;
  private final Leases leases;
  private @Nullable Bound last;

  /** What decides a binding, so that a run of like pieces shares one. */
  private record Key(
      int shownModel, int material, Primitive.Topology topology, Set<Attribute> attributes) {}

  private record Bound(Key key, Program program) {}

  private record Mapped(TextureBinding binding, GpuTexture copy, boolean alpha) {}

  Shading(
      Gpu gpu, Lens lens, ViewSettings settings, @Nullable Environment environment, Leases leases) {
    this.gpu = gpu;
    this.lens = lens;
    this.settings = settings;
    this.environment = environment;
    this.leases = leases;
  }

  /** Returns what a material's alpha means in this frame's mode. */
  Material.Alpha alpha(Material material) {
    return MATERIAL_MODES.contains(settings.mode()) ? material.alpha() : Material.Alpha.OPAQUE;
  }

  /** Must be called after another program has been used. */
  void forgetBinding() {
    last = null;
  }

  Program bind(Arrangement.Placed placed, Material material) {
    Primitive primitive = placed.piece().primitive();
    Key key =
        new Key(
            placed.index(),
            primitive.material(),
            primitive.topology(),
            primitive.attributes().keySet());
    if (last == null || !last.key.equals(key)) {
      last = new Bound(key, bindAnew(key, material, placed.shownModel().content().textures()));
    }
    return last.program;
  }

  private Program bindAnew(Key key, Material material, List<TextureState> states) {
    Map<Slot, Mapped> maps = new EnumMap<>(Slot.class);
    Map<Slot, Absent> absent = new EnumMap<>(Slot.class);
    material.textures().forEach((slot, binding) -> resolve(slot, binding, states, maps, absent));
    Program program = gpu.use("surface", "surface", defines(key, material, maps, absent));
    lens.bind(program);
    maps.forEach((slot, map) -> bindMap(program, slot, map, key.attributes));
    bindFactors(program, material, absent.keySet());

    Matrix3d turn = new Matrix3d().rotateY(-settings.lighting().turn());
    if (environment == null) {
      // The studio stays level, but tips with a camera that goes under the floor.
      turn.rotateX(Math.min(0, lens.camera.pitch())).rotateY(-lens.camera.yaw());
    }
    program.set("uLightTurn", turn);
    program.set("uExposure", Math.pow(2, settings.lighting().exposure()));
    if (environment != null) {
      environment.bind(program, SLOTS.size());
    }
    return program;
  }

  private void resolve(
      Slot slot,
      TextureBinding binding,
      List<TextureState> states,
      Map<Slot, Mapped> maps,
      Map<Slot, Absent> absent) {
    TextureState state = states.get(binding.texture());
    if (state instanceof Absent reason) {
      absent.put(slot, reason);
      return;
    }
    Texture texture = ((TextureState.Ready) state).texture();
    if (slot == Slot.NORMAL && isHeightMap(texture)) {
      return;
    }
    if (TextureView.isCube(texture)) {
      absent.put(slot, Absent.FAILED);
    } else if (!leases.tryHold(texture.storage())) {
      absent.put(slot, Absent.LOADING);
    } else {
      try {
        maps.put(slot, new Mapped(binding, gpu.cache.texture(texture), texture.facts().alpha()));
      } catch (RenderException e) {
        absent.put(slot, Absent.FAILED);
      }
    }
  }

  /** OBJ and FBX files give normal maps and grey height maps alike as "bump" maps. */
  private static boolean isHeightMap(Texture texture) {
    Vec4 mean = texture.facts().mean();
    return GpuTexture.isGrey(texture.format())
        || (mean != null
            && Math.abs(mean.x() - mean.y()) <= 2
            && Math.abs(mean.y() - mean.z()) <= 2);
  }

  private List<String> defines(
      Key key, Material material, Map<Slot, Mapped> maps, Map<Slot, Absent> absent) {
    List<String> defines = new ArrayList<>();
    defines.add("MODE_" + settings.mode());
    boolean normals = key.attributes.contains(Attribute.NORMAL);
    boolean surface = key.topology == Primitive.Topology.TRIANGLES;
    defines.add(surface ? "SURFACE" : "NO_SURFACE");
    defines.add(surface || normals ? "SHADING_" + material.shading() : "SHADING_UNLIT");
    defines.add("ALPHA_" + alpha(material));
    if (normals) {
      defines.add("NORMALS");
    }
    if (normals && maps.containsKey(Slot.NORMAL) && key.attributes.contains(Attribute.TANGENT)) {
      defines.add("TANGENTS");
    }
    if (key.attributes.contains(Attribute.COLOUR)) {
      defines.add("COLOURS");
    }
    if (!maps.isEmpty() || settings.mode() == ViewMode.UV_CHECKER) {
      defines.add("UVS");
    }
    maps.keySet().forEach(slot -> defines.add("MAP_" + slot));
    Absent base = absent.get(Slot.BASE_COLOUR);
    Absent gravest = absent.values().stream().max(Absent::compareTo).orElse(Absent.LOADING);
    if (base != null) {
      defines.add("BASE_" + base);
    }
    if (gravest != Absent.LOADING && gravest != base && MATERIAL_MODES.contains(settings.mode())) {
      defines.add("OTHER_" + gravest);
    }
    if (environment != null) {
      defines.add("ENVIRONMENT");
    }
    return defines;
  }

  private void bindMap(Program program, Slot slot, Mapped map, Set<Attribute> attributes) {
    GpuTexture copy = map.copy;
    copy.bind(gpu, SLOTS.indexOf(slot), map.binding.sampler());
    program.setInt("t" + slot, SLOTS.indexOf(slot));
    TextureBinding.UvTransform t = map.binding.transform();
    int second = map.binding.uvSet() == 1 && attributes.contains(Attribute.UV1) ? 1 : 0;
    int first = 1 - second;
    String name = "m" + slot;
    program.set(name + ".u", t.uu() * first, t.uv() * first, t.uu() * second, t.uv() * second);
    program.set(name + ".v", t.vu() * first, t.vv() * first, t.vu() * second, t.vv() * second);
    program.set(name + ".offset", t.u0(), t.v0());
    program.set(name + ".strength", map.binding.strength());
    program.set(
        name + ".kind",
        slot.srgb() && !copy.format.hdr() ? 1 : 0,
        copy.signed() ? 1 : 0,
        copy.twoChannels() ? 1 : 0,
        map.alpha ? 1 : 0);
  }

  /** A factor whose texture is absent is often 1, which alone would glow or turn to metal. */
  private static void bindFactors(Program program, Material material, Set<Slot> absent) {
    Vec4 base = material.baseColour();
    program.set("uBaseColour", base.x(), base.y(), base.z(), base.w());
    boolean noMetal =
        absent.contains(Slot.METALLIC_ROUGHNESS)
            || absent.contains(Slot.METALLIC)
            || absent.contains(Slot.BASE_COLOUR);
    boolean noSpecular = absent.contains(Slot.SPECULAR_GLOSSINESS);
    program.set(
        "uMetallicRoughness",
        noMetal ? 0 : material.metallic(),
        noSpecular ? 0.7 : material.roughness());
    program.set("uSpecular", noSpecular ? new Vector3d(0.04) : Vectors.of(material.specular()));
    program.set(
        "uEmissive",
        absent.contains(Slot.EMISSIVE) ? new Vector3d() : Vectors.of(material.emissive()));
  }
}
