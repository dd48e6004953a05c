package dev.backlot.render.pass;

import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec4;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.GpuTexture;
import dev.backlot.render.gl.Program;
import dev.backlot.render.gl.TextureUnit;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.scene.Leases;
import dev.backlot.render.scene.RenderException;
import dev.backlot.render.scene.TextureState;
import dev.backlot.render.scene.TextureState.Absent;
import dev.backlot.render.scene.TextureView;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The textures of one material that can be drawn, and why the others cannot. */
final class Maps {
  private static final List<Slot> SLOTS = List.of(Slot.values());

  private final Gpu gpu;
  private final Leases leases;
  private final List<TextureState> states;
  private final Set<Integer> greenDown;

  /** By slot or by term, in the order of their texture units. */
  private final Map<Enum<?>, Mapped> ready = new LinkedHashMap<>();

  private final Map<Enum<?>, Absent> absent = new HashMap<>();

  private record Mapped(TextureBinding binding, GpuTexture copy, boolean srgb, boolean alpha) {}

  private Maps(Gpu gpu, Leases leases, Arrangement.Placed placed) {
    this.gpu = gpu;
    this.leases = leases;
    states = placed.shownModel().content().textures();
    greenDown = placed.shownModel().content().greenDown();
  }

  static Maps all(Gpu gpu, Leases leases, Arrangement.Placed placed) {
    Maps maps = new Maps(gpu, leases, placed);
    Material material = placed.material();
    SLOTS.forEach(slot -> maps.add(slot, material.textures().get(slot), slot.srgb()));
    new TreeMap<>(material.layers().textures())
        .forEach((term, binding) -> maps.add(term, binding, term.isColour()));
    return maps;
  }

  /** Returns only those that decide alpha. */
  static Maps ofAlpha(Gpu gpu, Leases leases, Arrangement.Placed placed) {
    Maps maps = new Maps(gpu, leases, placed);
    for (Slot slot : List.of(Slot.BASE_COLOUR, Slot.OPACITY)) {
      maps.add(slot, placed.material().textures().get(slot), false);
    }
    return maps;
  }

  private void add(Enum<?> use, @Nullable TextureBinding binding, boolean srgb) {
    if (binding == null || TextureUnit.FIRST_MAP.index() + ready.size() == gpu.textureUnits) {
      return;
    }
    TextureState state = states.get(binding.texture());
    if (state instanceof Absent reason) {
      absent.put(use, reason);
      return;
    }
    Texture texture = ((TextureState.Ready) state).texture();
    if (use == Slot.NORMAL && isHeightMap(texture)) {
      return;
    }
    if (TextureView.isCube(texture)) {
      absent.put(use, Absent.FAILED);
    } else if (!leases.tryHold(texture.storage())) {
      absent.put(use, Absent.LOADING);
    } else {
      try {
        ready.put(
            use, new Mapped(binding, gpu.cache.texture(texture), srgb, texture.facts().alpha()));
      } catch (RenderException e) {
        absent.put(use, Absent.FAILED);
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

  Set<Enum<?>> ready() {
    return ready.keySet();
  }

  Map<Enum<?>, Absent> absent() {
    return absent;
  }

  void bind(Program program, boolean secondUvs) {
    int unit = TextureUnit.FIRST_MAP.index();
    for (Map.Entry<Enum<?>, Mapped> each : ready.entrySet()) {
      Mapped map = each.getValue();
      GpuTexture copy = map.copy;
      copy.bind(gpu, unit, map.binding.sampler(), map.srgb && copy.decodable);
      program.setInt("t" + each.getKey(), unit++);
      TextureBinding.UvTransform t = map.binding.transform();
      int second = map.binding.uvSet() == 1 && secondUvs ? 1 : 0;
      int first = 1 - second;
      String name = "m" + each.getKey();
      program.set(name + ".u", t.uu() * first, t.uv() * first, t.uu() * second, t.uv() * second);
      program.set(name + ".v", t.vu() * first, t.vv() * first, t.vu() * second, t.vv() * second);
      program.set(name + ".offset", t.u0(), t.v0());
      double strength = map.binding.strength();
      program.set(
          name + ".strength",
          strength,
          greenDown.contains(map.binding.texture()) ? -strength : strength);
      if (each.getKey() == Slot.BASE_COLOUR
          && states.get(map.binding.texture()) instanceof TextureState.Ready base) {
        program.set(
            "uTexels", (double) base.texture().facts().width() * base.texture().facts().height());
      }
      program.set(
          name + ".kind",
          map.srgb && !copy.decodable && !copy.format.hdr() ? 1 : 0,
          copy.signed() ? 1 : 0,
          copy.twoChannels() ? 1 : copy.format.compressed() ? -1 : 0,
          map.alpha ? 1 : 0);
    }
  }
}
