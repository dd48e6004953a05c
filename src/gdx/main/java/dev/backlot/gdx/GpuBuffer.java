package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An OpenGL buffer that is filled once. */
abstract class GpuBuffer {
  static final String FIXED = "A loaded mesh cannot be changed. Call keepVertices(), and copy it.";

  final int bytes;
  private final @Nullable ByteBuffer kept;
  private int handle;

  /** Adds the steps that upload the data, which is then forgotten unless it is to be kept. */
  GpuBuffer(ByteBuffer data, boolean keep, Steps steps) {
    bytes = data.limit();
    kept = keep ? data : null;
    // In a core profile only this target can be bound with no vertex array.
    steps.add(
        () -> {
          handle = Gdx.gl.glGenBuffer();
          Gdx.gl.glBindBuffer(GL20.GL_ARRAY_BUFFER, handle);
          Gdx.gl.glBufferData(GL20.GL_ARRAY_BUFFER, bytes, null, GL20.GL_STATIC_DRAW);
          Gdx.gl.glBindBuffer(GL20.GL_ARRAY_BUFFER, 0);
        });
    steps.addSlices(
        data,
        1,
        (offset, length, slice) -> {
          Gdx.gl.glBindBuffer(GL20.GL_ARRAY_BUFFER, handle);
          Gdx.gl.glBufferSubData(GL20.GL_ARRAY_BUFFER, offset, length, slice);
          Gdx.gl.glBindBuffer(GL20.GL_ARRAY_BUFFER, 0);
        });
  }

  void bindTo(int target) {
    if (handle == 0) {
      throw new GdxRuntimeException(
          "This mesh has been unloaded or reloaded. A LiveInstance follows its model.");
    }
    Gdx.gl.glBindBuffer(target, handle);
  }

  ByteBuffer contents() {
    if (kept == null || handle == 0) {
      throw new GdxRuntimeException(
          "This mesh is on the GPU alone. Call keepVertices() before loading it.");
    }
    return kept;
  }

  /** A desktop's context is never lost. */
  public void invalidate() {}

  public void dispose() {
    if (handle != 0) {
      Gdx.gl.glDeleteBuffer(handle);
    }
    handle = 0;
  }
}
