package dev.backlot.render.gl;

import dev.backlot.format.Model;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.render.scene.Leases;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The GPU's copies of what has been drawn, each found by the storage of its asset. The caller holds
 * a lease on whatever it asks for.
 */
public final class GpuCache {
  /** Past this, the copies that were drawn longest ago are dropped. */
  private static final long BUDGET = 512L << 20;

  /** A copy of an asset. */
  interface Copy {
    GpuUsage usage();

    void delete();
  }

  private final Gpu gpu;
  private final Map<Storage, Copy> copies = new LinkedHashMap<>(16, 0.75f, true);
  private final Set<Storage> inUse = new HashSet<>();

  GpuCache(Gpu gpu) {
    this.gpu = gpu;
  }

  public GpuModel model(Model model) {
    return (GpuModel) copy(model.storage(), () -> new GpuModel(gpu));
  }

  public GpuTexture texture(Texture texture) {
    return (GpuTexture) copy(texture.storage(), () -> new GpuTexture(texture));
  }

  private Copy copy(Storage storage, Supplier<Copy> create) {
    inUse.add(storage);
    return copies.computeIfAbsent(storage, key -> gpu.setUp(create));
  }

  public boolean forget(Storage storage) {
    Copy copy = copies.remove(storage);
    if (copy != null) {
      copy.delete();
    }
    return copy != null;
  }

  /**
   * Drops copies that are over the budget, and those whose asset is closed, as a drawing that was
   * already queued can bring back what has been forgotten. Returns what is left.
   */
  public GpuUsage trim() {
    boolean drew = !inUse.isEmpty();
    copies.keySet().stream().filter(Leases::isClosed).toList().forEach(this::forget);
    long bytes = total().bytes();
    Iterator<Map.Entry<Storage, Copy>> oldest = copies.entrySet().iterator();
    while (drew && bytes > BUDGET && oldest.hasNext()) {
      Map.Entry<Storage, Copy> entry = oldest.next();
      if (!inUse.contains(entry.getKey())) {
        bytes -= entry.getValue().usage().bytes();
        entry.getValue().delete();
        oldest.remove();
      }
    }
    inUse.clear();
    return total();
  }

  private GpuUsage total() {
    GpuUsage total = GpuUsage.NONE;
    for (Copy copy : copies.values()) {
      total = total.plus(copy.usage());
    }
    return total;
  }
}
