package dev.backlot.importer.godot;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive;
import dev.backlot.format.Vec3;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.Influences;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Strips;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Tree;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.stream.IntStream;

/** Unpacks one surface of an ArrayMesh, as Godot's rendering server lays it out. */
final class MeshSurface {
  private static final long NORMAL = 1 << 1;
  private static final long TANGENT = 1 << 2;
  private static final long COLOUR = 1 << 3;
  private static final long UV = 1 << 4;
  private static final long UV2 = 1 << 5;
  private static final long BONES = 1 << 10;
  private static final long FLAT = 1 << 25;
  private static final long EIGHT_BONES = 1 << 27;
  private static final long COMPRESSED = 1 << 29;

  /** From Godot 4.2 on, all positions come before all normals. */
  private static final long SECOND_LAYOUT = 1L << 35;

  private final Tree surface;
  private final long format;
  private final int count;
  private final ByteBuffer vertices;

  private MeshSurface(Tree surface) {
    this.surface = surface;
    format = (long) surface.number("format", 0);
    vertices = bytes("vertex_data");
    count = Objects.checkIndex(surface.whole("vertex_count", 0) - 1, vertices.limit() / 8) + 1;
  }

  static Geometry read(Tree surface, SceneBuilder scene) throws CompileException {
    try {
      return new MeshSurface(surface).geometry(scene);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw Faults.damaged("A mesh has less data than it says.");
    }
  }

  /** They are in base64, or before Godot 4.3 a list of numbers. */
  private ByteBuffer bytes(String name) {
    Tree packed = surface.get(name);
    double[] numbers = packed.numbers();
    byte[] bytes =
        packed.items().isEmpty()
            ? new byte[numbers.length]
            : Base64.getDecoder().decode(packed.items().get(0).text());
    for (int i = 0; i < numbers.length; i++) {
      bytes[i] = (byte) (int) numbers[i];
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private boolean has(long flag) {
    return (format & flag) != 0;
  }

  private Geometry geometry(SceneBuilder scene) throws CompileException {
    int positionBytes = has(FLAT) || has(COMPRESSED) ? 8 : 12;
    int frameBytes = (has(NORMAL) ? 4 : 0) + (has(TANGENT) && !has(COMPRESSED) ? 4 : 0);
    int stride = has(SECOND_LAYOUT) ? positionBytes : positionBytes + frameBytes;
    double[] box = surface.get("aabb").numbers(0, 0, 0, 1, 1, 1);
    float[] positions = new float[3 * count];
    float[] normals = new float[3 * count];
    for (int vertex = 0; vertex < count; vertex++) {
      int at = vertex * stride;
      for (int axis = 0; axis < (has(FLAT) ? 2 : 3); axis++) {
        positions[3 * vertex + axis] =
            has(COMPRESSED)
                ? (float) (box[axis] + box[3 + axis] * share(vertices, at + 2 * axis))
                : vertices.getFloat(at + 4 * axis);
      }
      Vec3 normal =
          has(NORMAL)
              ? normal(
                  has(SECOND_LAYOUT) ? count * stride + vertex * frameBytes : at + positionBytes,
                  at)
              : Vec3.ZERO;
      for (int axis = 0; axis < 3; axis++) {
        normals[3 * vertex + axis] = (float) normal.get(axis);
      }
    }
    Geometry geometry = faces(positions);
    if (has(NORMAL)) {
      geometry.put(Attribute.NORMAL, normals);
    }
    addAttributes(geometry);
    if (has(BONES)) {
      ByteBuffer skin = bytes("skin_data");
      int each = has(EIGHT_BONES) ? 8 : 4;
      Influences influences = new Influences(count);
      for (int i = 0; i < each * count; i++) {
        int at = 4 * each * (i / each) + 2 * (i % each);
        influences.add(i / each, skin.getChar(at), (float) share(skin, at + 2 * each));
      }
      influences.applyTo(geometry, scene);
    }
    return geometry;
  }

  private static double share(ByteBuffer data, int at) {
    return data.getChar(at) / 65535.0;
  }

  /**
   * A direction is folded onto an octahedron. Compressed, it is the axis of the turn that takes Z
   * to the normal.
   */
  private Vec3 normal(int at, int position) {
    double x = 2 * share(vertices, at) - 1;
    double y = 2 * share(vertices, at + 2) - 1;
    double z = 1 - Math.abs(x) - Math.abs(y);
    double fold = Math.max(0, -z);
    Vec3 folded = new Vec3(x - Math.copySign(fold, x), y - Math.copySign(fold, y), z);
    Vec3 axis = folded.times(1 / folded.length());
    if (!has(COMPRESSED)) {
      return axis;
    }
    double angle = Math.abs(2 * share(vertices, position + 6) - 1) * Math.PI;
    return axis.times((1 - Math.cos(angle)) * axis.z())
        .plus(new Vec3(-axis.y(), axis.x(), 0), Math.sin(angle))
        .plus(new Vec3(0, 0, 1), Math.cos(angle));
  }

  /** Godot's front faces are clockwise. */
  private Geometry faces(float[] positions) throws CompileException {
    ByteBuffer data = bytes("index_data");
    int listed = Objects.checkIndex(surface.whole("index_count", 0), data.limit() + 1);
    int[] given =
        IntStream.range(0, listed == 0 ? count : listed)
            .map(
                i ->
                    listed == 0
                        ? i
                        : data.limit() >= 4L * listed ? data.getInt(4 * i) : data.getChar(2 * i))
            .toArray();
    int primitive = surface.whole("primitive", 3);
    Primitive.Topology topology =
        primitive == 0
            ? Primitive.Topology.POINTS
            : primitive < 3 ? Primitive.Topology.LINES : Primitive.Topology.TRIANGLES;
    int[] indices =
        primitive == 2 || primitive == 4
            ? Strips.list(given, topology)
            : Arrays.copyOf(given, given.length - given.length % topology.corners());
    Geometry.checkIndices(indices, count);
    return new Geometry(
        topology,
        0,
        positions,
        IntStream.range(0, indices.length).map(i -> indices[indices.length - 1 - i]).toArray());
  }

  private void addAttributes(Geometry geometry) {
    ByteBuffer data = bytes("attribute_data");
    int stride = data.limit() / count;
    int offset = 0;
    if (has(COLOUR)) {
      float[] colours = new float[4 * count];
      for (int i = 0; i < colours.length; i++) {
        colours[i] = (data.get(i / 4 * stride + i % 4) & 255) / 255f;
      }
      geometry.put(Attribute.COLOUR, colours);
      offset += 4;
    }
    double[] scale = surface.get("uv_scale").numbers(0, 0, 0, 0);
    for (int set = 0; set < 2; set++) {
      float[] uvs = new float[has(set == 0 ? UV : UV2) ? 2 * count : 0];
      for (int i = 0; i < uvs.length; i++) {
        int at = i / 2 * stride + offset;
        double range = scale[2 * set + i % 2];
        uvs[i] =
            !has(COMPRESSED)
                ? data.getFloat(at + 4 * (i % 2))
                : (float)
                    (range == 0
                        ? share(data, at + 2 * (i % 2))
                        : (share(data, at + 2 * (i % 2)) - 0.5) * range);
      }
      if (uvs.length > 0) {
        geometry.put(Attribute.uvs(set), uvs);
        offset += has(COMPRESSED) ? 4 : 8;
      }
    }
  }
}
