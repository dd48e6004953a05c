package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.graphics.glutils.VertexData;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.nio.FloatBuffer;
import org.jspecify.annotations.Nullable;

/** A mesh's vertices, with no copy on the CPU unless one was asked for. */
final class GpuVertices extends GpuBuffer implements VertexData {
  private final VertexAttributes attributes;
  private final int[] vertexArray = {0};

  GpuVertices(MeshData data, boolean keep, Steps steps) {
    super(data.vertices(), keep, steps);
    attributes = data.attributes();
  }

  @Override
  public int getNumVertices() {
    return bytes / attributes.vertexSize;
  }

  @Override
  public int getNumMaxVertices() {
    return getNumVertices();
  }

  @Override
  public VertexAttributes getAttributes() {
    return attributes;
  }

  @Override
  public void setVertices(float[] vertices, int offset, int count) {
    throw new GdxRuntimeException(FIXED);
  }

  @Override
  public void updateVertices(int target, float[] vertices, int offset, int count) {
    throw new GdxRuntimeException(FIXED);
  }

  @Override
  @SuppressWarnings("deprecation") // libGDX still declares it.
  public FloatBuffer getBuffer() {
    return getBuffer(false);
  }

  @Override
  public FloatBuffer getBuffer(boolean forWriting) {
    return contents().asFloatBuffer();
  }

  @Override
  public void bind(ShaderProgram shader) {
    bind(shader, null);
  }

  @Override
  public void bind(ShaderProgram shader, int @Nullable [] locations) {
    if (Gdx.gl30 != null) {
      if (vertexArray[0] == 0) {
        Gdx.gl30.glGenVertexArrays(1, vertexArray, 0);
      }
      Gdx.gl30.glBindVertexArray(vertexArray[0]);
    }
    bindTo(GL20.GL_ARRAY_BUFFER);
    for (int i = 0; i < attributes.size(); i++) {
      VertexAttribute attribute = attributes.get(i);
      int location = location(i, shader, locations);
      if (location >= 0) {
        shader.enableVertexAttribute(location);
        shader.setVertexAttribute(
            location,
            attribute.numComponents,
            attribute.type,
            attribute.normalized,
            attributes.vertexSize,
            attribute.offset);
      }
    }
  }

  private int location(int index, ShaderProgram shader, int @Nullable [] locations) {
    return locations == null
        ? shader.getAttributeLocation(attributes.get(index).alias)
        : locations[index];
  }

  @Override
  public void unbind(ShaderProgram shader) {
    unbind(shader, null);
  }

  @Override
  public void unbind(ShaderProgram shader, int @Nullable [] locations) {
    for (int i = 0; i < attributes.size(); i++) {
      int location = location(i, shader, locations);
      if (location >= 0) {
        shader.disableVertexAttribute(location);
      }
    }
    Gdx.gl.glBindBuffer(GL20.GL_ARRAY_BUFFER, 0);
    if (Gdx.gl30 != null) {
      Gdx.gl30.glBindVertexArray(0);
    }
  }

  @Override
  public void dispose() {
    super.dispose();
    if (vertexArray[0] != 0) {
      Gdx.gl30.glDeleteVertexArrays(1, vertexArray, 0);
    }
    vertexArray[0] = 0;
  }
}
