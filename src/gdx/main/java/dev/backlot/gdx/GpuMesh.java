package dev.backlot.gdx;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.collision.BoundingBox;
import org.jspecify.annotations.Nullable;

/** A mesh that knows its bounds, which libGDX would otherwise read from the vertices. */
final class GpuMesh extends Mesh {
  private final BoundingBox box;

  GpuMesh(GpuVertices vertices, GpuIndices indices, BoundingBox box) {
    super(vertices, indices, false);
    this.box = box;
  }

  @Override
  public void calculateBoundingBox(BoundingBox out) {
    out.set(box);
  }

  @Override
  public BoundingBox extendBoundingBox(
      BoundingBox out, int offset, int count, @Nullable Matrix4 transform) {
    return transform == null ? out.ext(box) : out.ext(box, transform);
  }
}
