package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.glutils.IndexData;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;

/** A mesh's indices, with no copy on the CPU unless one was asked for. */
final class GpuIndices extends GpuBuffer implements IndexData {
  GpuIndices(ByteBuffer data, boolean keep, Steps steps) {
    super(data, keep, steps);
  }

  @Override
  public int getNumIndices() {
    return bytes / Short.BYTES;
  }

  @Override
  public int getNumMaxIndices() {
    return getNumIndices();
  }

  @Override
  public void setIndices(short[] indices, int offset, int count) {
    throw new GdxRuntimeException(FIXED);
  }

  @Override
  public void setIndices(ShortBuffer indices) {
    throw new GdxRuntimeException(FIXED);
  }

  @Override
  public void updateIndices(int target, short[] indices, int offset, int count) {
    throw new GdxRuntimeException(FIXED);
  }

  @Override
  @SuppressWarnings("deprecation") // libGDX still declares it.
  public ShortBuffer getBuffer() {
    return getBuffer(false);
  }

  @Override
  public ShortBuffer getBuffer(boolean forWriting) {
    return contents().asShortBuffer();
  }

  @Override
  public void bind() {
    bindTo(GL20.GL_ELEMENT_ARRAY_BUFFER);
  }

  @Override
  public void unbind() {
    Gdx.gl.glBindBuffer(GL20.GL_ELEMENT_ARRAY_BUFFER, 0);
  }
}
