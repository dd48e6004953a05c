package dev.backlot.render.pass;

import dev.backlot.format.Material.Slot;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureState;
import dev.backlot.format.TextureState.Absent;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.GpuTexture;
import dev.backlot.render.gl.Program;
import dev.backlot.render.gl.TextureUnit;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.scene.Leases;
import dev.backlot.render.scene.RenderException;
import dev.backlot.render.scene.TextureView;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The textures of one material that can be drawn, and why the others cannot. */
final class Maps {

  private final Gpu gpu;
  private final Leases leases;
  private final List<TextureState> states;

  /** In the order of their texture units. */
  private final Map<Slot, Mapped> ready = new LinkedHashMap<>();

  private final Map<Slot, Absent> absent = new HashMap<>();

  private record Mapped(TextureBinding binding, GpuTexture copy, boolean srgb, boolean alpha) {}

  private Maps(Gpu gpu, Leases leases, Arrangement.Placed placed) {
    this.gpu = gpu;
    this.leases = leases;
    states = placed.shownModel().content().textures();
  }

  static Maps all(Gpu gpu, Leases leases, Arrangement.Placed placed) {
    Maps maps = new Maps(gpu, leases, placed);
    placed
        .material()
        .textures()
        .forEach((slot, binding) -> maps.add(slot, binding, binding.srgb(slot)));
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

  private void add(Slot use, @Nullable TextureBinding binding, boolean srgb) {
    if (binding == null
        || use == Slot.HEIGHT
        || TextureUnit.FIRST_MAP.index() + ready.size() == gpu.textureUnits) {
      return;
    }
    TextureState state = states.get(binding.texture());
    if (state instanceof Absent reason) {
      absent.put(use, reason);
      return;
    }
    Texture texture = ((TextureState.Ready) state).texture();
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

  Set<Slot> ready() {
    return ready.keySet();
  }

  Map<Slot, Absent> absent() {
    return absent;
  }

  void bind(Program program, boolean secondUvs) {
    int unit = TextureUnit.FIRST_MAP.index();
    for (Map.Entry<Slot, Mapped> each : ready.entrySet()) {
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
      program.set(name + ".strength", map.binding.strength());
      TextureBinding.Channel channel = map.binding.channel();
      int usual = each.getKey() == Slot.OPACITY && map.alpha ? 3 : 0;
      program.set(
          name + ".channel",
          new Vector3d(
              channel.index() < 0 ? usual : channel.index(), channel.scale(), channel.bias()));
      if (each.getKey() == Slot.BASE_COLOUR
          && states.get(map.binding.texture()) instanceof TextureState.Ready base) {
        program.set(
            "uTexels", (double) base.texture().facts().width() * base.texture().facts().height());
      }
      program.set(
          name + ".kind",
          new Vector3d(
              map.srgb && !copy.decodable && !copy.format.hdr() ? 1 : 0,
              copy.signed() ? 1 : 0,
              copy.twoChannels() ? 1 : 0));
    }
  }
}
