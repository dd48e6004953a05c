package dev.backlot.render.gl;

/** The buffers, vertex arrays and textures that the GPU holds for models and textures. */
public record GpuUsage(int objects, long bytes) {
  public static final GpuUsage NONE = new GpuUsage(0, 0);

  GpuUsage plus(GpuUsage other) {
    return new GpuUsage(objects + other.objects, bytes + other.bytes);
  }
}
