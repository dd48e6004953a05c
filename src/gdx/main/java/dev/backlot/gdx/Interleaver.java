package dev.backlot.gdx;

import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import dev.backlot.format.TextureBinding;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Interleaves the vertices of one run of a primitive, as libGDX's shaders take them. */
final class Interleaver {
  private final VertexAttributes attributes;
  private final List<Integer> bones;
  private final MeshSplitter.Run run;
  private final Map<Attribute, ByteBuffer> streams;
  private final float[] floats;
  private final int stride;

  private final boolean raw;

  /**
   * @param raw whether UVs and colours stay as the file has them, for a shader that is not libGDX's
   */
  Interleaver(Primitive primitive, MeshSplitter.Run run, boolean raw) {
    this.raw = raw;
    this.run = run;
    bones = run.bones();
    streams = primitive.attributes();
    attributes = layout(primitive, !bones.isEmpty());
    stride = attributes.vertexSize / Float.BYTES;
    floats = new float[stride * run.vertices().length];
  }

  MeshData into(Storage storage, Material material) {
    for (int i = 0; i < attributes.size(); i++) {
      fill(attributes.get(i), material);
    }
    Vector3 min = new Vector3(floats);
    Vector3 max = new Vector3(floats);
    for (int at = 0; at < floats.length; at += stride) {
      min.set(
          Math.min(min.x, floats[at]),
          Math.min(min.y, floats[at + 1]),
          Math.min(min.z, floats[at + 2]));
      max.set(
          Math.max(max.x, floats[at]),
          Math.max(max.y, floats[at + 1]),
          Math.max(max.z, floats[at + 2]));
    }
    ByteBuffer vertices = storage.allocate(Float.BYTES * floats.length);
    vertices.asFloatBuffer().put(floats);
    ByteBuffer indices = storage.allocate(Short.BYTES * run.indices().length);
    indices.asShortBuffer().put(run.indices());
    return new MeshData(attributes, vertices, indices, bones, new BoundingBox(min, max));
  }

  private static VertexAttributes layout(Primitive primitive, boolean skinned) {
    Set<Attribute> has = primitive.attributes().keySet();
    List<VertexAttribute> all = new ArrayList<>(List.of(VertexAttribute.Position()));
    if (has.contains(Attribute.NORMAL) || MeshSplitter.isFlat(primitive)) {
      all.add(VertexAttribute.Normal());
    }
    if (has.contains(Attribute.TANGENT)) {
      all.add(
          new VertexAttribute(VertexAttributes.Usage.Tangent, 4, ShaderProgram.TANGENT_ATTRIBUTE));
    }
    if (has.contains(Attribute.COLOUR)) {
      all.add(VertexAttribute.ColorUnpacked());
    }
    if (has.contains(Attribute.UV0)) {
      all.add(VertexAttribute.TexCoords(0));
    }
    if (has.contains(Attribute.UV0) && has.contains(Attribute.UV1)) {
      all.add(VertexAttribute.TexCoords(1));
    }
    for (int i = 0; skinned && i < 4; i++) {
      all.add(VertexAttribute.BoneWeight(i));
    }
    return new VertexAttributes(all.toArray(VertexAttribute[]::new));
  }

  private void fill(VertexAttribute attribute, Material material) {
    int offset = attribute.offset / Float.BYTES;
    switch (attribute.usage) {
      case VertexAttributes.Usage.Position -> copy(Attribute.POSITION, offset);
      case VertexAttributes.Usage.Tangent -> copy(Attribute.TANGENT, offset);
      case VertexAttributes.Usage.ColorUnpacked -> colours(offset);
      case VertexAttributes.Usage.BoneWeight -> influences(attribute.unit, offset);
      case VertexAttributes.Usage.Normal -> {
        if (streams.containsKey(Attribute.NORMAL)) {
          copy(Attribute.NORMAL, offset);
        } else {
          flatNormals(offset);
        }
      }
      default ->
          coordinates(
              attribute.unit,
              offset,
              raw
                  ? TextureBinding.of(0)
                  : material
                      .textures()
                      .getOrDefault(Material.Slot.BASE_COLOUR, TextureBinding.of(0)));
    }
  }

  private ByteBuffer stream(Attribute attribute) {
    return Objects.requireNonNull(streams.get(attribute));
  }

  private void copy(Attribute attribute, int offset) {
    FloatBuffer from = stream(attribute).asFloatBuffer();
    int width = attribute.width();
    int at = offset;
    for (int vertex : run.vertices()) {
      for (int i = 0; i < width; i++) {
        floats[at + i] = from.get(width * vertex + i);
      }
      at += stride;
    }
  }

  /** libGDX's shaders read every map by the first set, so that is made the base colour's. */
  private void coordinates(int set, int offset, TextureBinding base) {
    boolean swapped = base.uvSet() == 1 && streams.containsKey(Attribute.UV1);
    copy((set == 1) == swapped ? Attribute.UV0 : Attribute.UV1, offset);
    TextureBinding.UvTransform map = base.transform();
    boolean moved = set == 0 && !map.equals(TextureBinding.UvTransform.IDENTITY);
    for (int at = offset; moved && at < floats.length; at += stride) {
      float u = floats[at];
      floats[at] = (float) (map.uu() * u + map.uv() * floats[at + 1] + map.u0());
      floats[at + 1] = (float) (map.vu() * u + map.vv() * floats[at + 1] + map.v0());
    }
  }

  private void colours(int offset) {
    ByteBuffer from = stream(Attribute.COLOUR);
    int at = offset;
    for (int vertex : run.vertices()) {
      for (int i = 0; i < 4; i++) {
        float linear = from.getChar(8 * vertex + 2 * i) / 65535f;
        floats[at + i] = i < 3 && !raw ? GdxMaterials.encoded(linear) : linear;
      }
      at += stride;
    }
  }

  private void influences(int unit, int offset) {
    ByteBuffer joints = stream(Attribute.JOINTS);
    ByteBuffer weights = stream(Attribute.WEIGHTS);
    int at = offset;
    for (int vertex : run.vertices()) {
      floats[at] = Math.max(0, bones.indexOf((int) joints.getChar(8 * vertex + 2 * unit)));
      floats[at + 1] = weights.getFloat(16 * vertex + 4 * unit);
      at += stride;
    }
  }

  private void flatNormals(int offset) {
    Vector3 normal = new Vector3();
    for (int a = 0; a < floats.length; a += 3 * stride) {
      int b = a + stride;
      int c = b + stride;
      normal
          .set(floats[b] - floats[a], floats[b + 1] - floats[a + 1], floats[b + 2] - floats[a + 2])
          .crs(floats[c] - floats[a], floats[c + 1] - floats[a + 1], floats[c + 2] - floats[a + 2])
          .nor();
      for (int at = a + offset; at <= c + offset; at += stride) {
        floats[at] = normal.x;
        floats[at + 1] = normal.y;
        floats[at + 2] = normal.z;
      }
    }
  }
}
