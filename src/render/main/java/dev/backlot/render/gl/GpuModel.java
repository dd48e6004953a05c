package dev.backlot.render.gl;

import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.render.pose.Poses;
import java.util.IdentityHashMap;

/** The primitives of a model that have been drawn, and its last poses. */
public final class GpuModel implements GpuCache.Copy {
  private Poses poses;

  private final Gpu gpu;
  private final IdentityHashMap<Primitive, GpuPrimitive> primitives = new IdentityHashMap<>();
  private GpuUsage usage = GpuUsage.NONE;

  GpuModel(Gpu gpu, Model model) {
    this.gpu = gpu;
    poses = new Poses(model);
  }

  public Poses poses(Model model) {
    poses = poses.of(model);
    return poses;
  }

  public GpuPrimitive primitive(Primitive primitive) {
    GpuPrimitive copy = primitives.get(primitive);
    if (copy == null) {
      copy = gpu.setUp(() -> new GpuPrimitive(gpu, primitive));
      primitives.put(primitive, copy);
      usage = usage.plus(copy.usage());
    }
    return copy;
  }

  @Override
  public GpuUsage usage() {
    return usage;
  }

  @Override
  public void delete() {
    primitives.values().forEach(GpuPrimitive::delete);
  }
}
