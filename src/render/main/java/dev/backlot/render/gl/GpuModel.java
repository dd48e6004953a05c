package dev.backlot.render.gl;

import dev.backlot.format.Primitive;
import dev.backlot.render.pose.Poses;
import java.util.HashMap;
import java.util.Map;

/** The primitives of a model that have been drawn, and its last poses. */
public final class GpuModel implements GpuCache.Copy {
  public final Poses poses = new Poses();

  private final Gpu gpu;
  private final Map<Primitive, GpuPrimitive> primitives = new HashMap<>();
  private GpuUsage usage = GpuUsage.NONE;

  GpuModel(Gpu gpu) {
    this.gpu = gpu;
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
