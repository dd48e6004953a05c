package dev.backlot.render.gl;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_ELEMENT_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_LINES;
import static org.lwjgl.opengl.GL33C.GL_OUT_OF_MEMORY;
import static org.lwjgl.opengl.GL33C.GL_POINTS;
import static org.lwjgl.opengl.GL33C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL33C.GL_STREAM_DRAW;
import static org.lwjgl.opengl.GL33C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_INT;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_SHORT;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glDeleteBuffers;
import static org.lwjgl.opengl.GL33C.glDeleteVertexArrays;
import static org.lwjgl.opengl.GL33C.glDrawArrays;
import static org.lwjgl.opengl.GL33C.glDrawElements;
import static org.lwjgl.opengl.GL33C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glGetError;
import static org.lwjgl.opengl.GL33C.glVertexAttribPointer;

import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive;
import dev.backlot.format.pose.PosedVertices;
import dev.backlot.render.pose.Faces;
import dev.backlot.render.scene.RenderException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;

/** A primitive's buffers on the GPU. */
public final class GpuPrimitive {
  /** In the order of the locations in surface.vert. */
  private static final List<Attribute> STREAMS =
      List.of(
          Attribute.POSITION,
          Attribute.NORMAL,
          Attribute.TANGENT,
          Attribute.UV0,
          Attribute.UV1,
          Attribute.COLOUR);

  /**
   * Indices in one call, between which a slow frame can be abandoned. Whole lines and triangles.
   */
  static final int BATCH = 6 * 32768;

  private final Gpu gpu;
  private final Primitive primitive;
  private final int vertexArray = glGenVertexArrays();
  private final int indices = glGenBuffers();
  private final Map<Attribute, Integer> buffers = new HashMap<>();
  private int edges;
  private int edgeIndices;
  private long bytes;
  private @Nullable PosedVertices uploaded;

  GpuPrimitive(Gpu gpu, Primitive primitive) {
    this.gpu = gpu;
    this.primitive = primitive;
    glBindVertexArray(vertexArray);
    bytes += upload(GL_ELEMENT_ARRAY_BUFFER, indices, primitive.indices());
    for (int location = 0; location < STREAMS.size(); location++) {
      Attribute attribute = STREAMS.get(location);
      ByteBuffer data = primitive.attributes().get(attribute);
      if (data != null) {
        int buffer = glGenBuffers();
        buffers.put(attribute, buffer);
        bytes += upload(GL_ARRAY_BUFFER, buffer, data);
        glEnableVertexAttribArray(location);
        if (attribute.isColours()) {
          glVertexAttribPointer(location, 4, GL_UNSIGNED_SHORT, true, 0, 0);
        } else {
          glVertexAttribPointer(location, attribute.bytes() / Float.BYTES, GL_FLOAT, false, 0, 0);
        }
      }
    }
    if (glGetError() == GL_OUT_OF_MEMORY) {
      delete();
      throw new RenderException("The GPU does not have enough memory for this model.");
    }
  }

  private static int upload(int target, int buffer, ByteBuffer data) {
    glBindBuffer(target, buffer);
    if (data.limit() > 0) {
      nglBufferData(target, data.limit(), MemoryUtil.memAddress0(data), GL_STATIC_DRAW);
    }
    return data.limit();
  }

  /**
   * Draws the stored vertices, or posed ones in their place. The check may throw between batches.
   */
  public void draw(@Nullable PosedVertices vertices, Runnable checkWanted) {
    bind(vertices);
    boolean points = primitive.topology() == Primitive.Topology.POINTS;
    int mode = primitive.topology() == Primitive.Topology.LINES ? GL_LINES : GL_TRIANGLES;
    int type = primitive.indexBytes() == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    int total = points ? primitive.vertexCount() : primitive.indexCount();
    for (int first = 0; first < total; first += BATCH) {
      checkWanted.run();
      int count = Math.min(BATCH, total - first);
      if (points) {
        glDrawArrays(GL_POINTS, first, count);
      } else {
        glDrawElements(mode, count, type, (long) first * primitive.indexBytes());
      }
      gpu.drew(count);
    }
  }

  /** Draws the edges of the file's own faces. */
  public void drawEdges(@Nullable PosedVertices vertices, Runnable checkWanted) {
    bind(vertices);
    if (edges == 0) {
      edges = gpu.setUp(this::uploadEdges);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, edges);
    try {
      for (int first = 0; first < edgeIndices; first += BATCH) {
        checkWanted.run();
        glDrawElements(GL_LINES, Math.min(BATCH, edgeIndices - first), GL_UNSIGNED_INT, 4L * first);
        gpu.drew(Math.min(BATCH, edgeIndices - first));
      }
    } finally {
      glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    }
  }

  private int uploadEdges() {
    int[] ends = new Faces(primitive).edges(primitive.innerEdges(), primitive.vertexCount());
    int buffer = glGenBuffers();
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, ends, GL_STATIC_DRAW);
    edgeIndices = ends.length;
    return buffer;
  }

  private void bind(@Nullable PosedVertices vertices) {
    glBindVertexArray(vertexArray);
    if (vertices != uploaded) {
      for (Attribute attribute : PosedVertices.ATTRIBUTES) {
        replace(attribute, vertices);
      }
      uploaded = vertices;
    }
  }

  private void replace(Attribute attribute, @Nullable PosedVertices vertices) {
    Integer buffer = buffers.get(attribute);
    ByteBuffer stored = primitive.attributes().get(attribute);
    if (buffer == null || stored == null) {
      return;
    }
    if (vertices == null) {
      upload(GL_ARRAY_BUFFER, buffer, stored);
    } else {
      glBindBuffer(GL_ARRAY_BUFFER, buffer);
      glBufferData(GL_ARRAY_BUFFER, vertices.values(attribute), GL_STREAM_DRAW);
    }
  }

  GpuUsage usage() {
    return new GpuUsage(buffers.size() + 2, bytes);
  }

  void delete() {
    glDeleteVertexArrays(vertexArray);
    glDeleteBuffers(indices);
    glDeleteBuffers(edges);
    for (int buffer : buffers.values()) {
      glDeleteBuffers(buffer);
    }
  }
}
