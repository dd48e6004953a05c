package dev.backlot.importer.unity;

import dev.backlot.base.Halves;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive;
import dev.backlot.format.Vec3;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.assembly.SharedMesh;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.Solid;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Tree;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Unity's built-in meshes, and those that it saves as text. */
final class UnityMeshes {
  private static final int POSITION = 0;
  private static final int NORMAL = 1;

  private final Tree mesh;
  private final List<Tree> channels;
  private final ByteBuffer data;
  private final int count;

  private UnityMeshes(Tree mesh) throws CompileException {
    this.mesh = mesh;
    Tree vertices = mesh.get("m_VertexData");
    channels = vertices.get("m_Channels").items();
    data = bytes(vertices.text("_typelessdata"));
    count = vertices.whole("m_VertexCount", 0);
    if (mesh.whole("m_MeshCompression", 0) != 0
        || channels.size() < 8
        || count < 0
        || count > data.limit()) {
      throw Faults.unsupported(
          "The mesh "
              + Faults.quote(mesh.text("m_Name"))
              + " is compressed, or from before Unity 5.");
    }
  }

  static Optional<SharedMesh> builtIn(long id) {
    Map.Entry<String, Solid> solid =
        switch ((int) id) {
          case 10202 -> Map.entry("Cube", Solid.box(Vec3.ONE, new int[] {1, 1, 1}, false));
          case 10206 -> Map.entry("Cylinder", Solid.cylinder(0.5, 0.5, 2, 20));
          case 10207 -> Map.entry("Sphere", Solid.sphere(0.5, 1, 24, 17));
          case 10208 -> Map.entry("Capsule", Solid.capsule(0.5, 2, 26));
          case 10209 ->
              Map.entry(
                  "Plane",
                  Solid.sheet(new Vec3(-5, 0, -5), new Vec3(10, 0, 0), new Vec3(0, 0, 10), 10, 10));
          case 10210 ->
              Map.entry(
                  "Quad",
                  Solid.sheet(new Vec3(0.5, 0.5, 0), new Vec3(-1, 0, 0), new Vec3(0, -1, 0), 1, 1));
          default -> null;
        };
    return Optional.ofNullable(solid)
        .map(
            found ->
                new SharedMesh(
                    found.getKey(),
                    List.of(found.getValue().geometry(0)),
                    List.of(() -> Look.PLAIN)));
  }

  static SharedMesh saved(Tree mesh) throws CompileException {
    try {
      return new UnityMeshes(mesh).read();
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw Faults.damaged(
          "The mesh " + Faults.quote(mesh.text("m_Name")) + " has less data than it says.");
    }
  }

  private static ByteBuffer bytes(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex)).order(ByteOrder.LITTLE_ENDIAN);
  }

  private SharedMesh read() throws CompileException {
    float[] positions = channel(POSITION, 3);
    float[] normals = channel(NORMAL, 3);
    // Since 2018 the tangent comes third, and not last.
    float[] uvs = channel(channels.size() > 8 ? 4 : 3, 2);
    for (float[] directions : List.of(positions, normals)) {
      for (int x = 0; x < directions.length; x += 3) {
        directions[x] = -directions[x];
      }
    }
    for (int v = 1; v < uvs.length; v += 2) {
      uvs[v] = 1 - uvs[v];
    }
    ByteBuffer all = bytes(mesh.text("m_IndexBuffer"));
    boolean wide = mesh.whole("m_IndexFormat", 0) == 1;
    List<Geometry> parts = new ArrayList<>();
    for (Tree part : mesh.get("m_SubMeshes").items()) {
      int[] indices =
          new int
              [part.whole("topology", 0) == 0
                  ? Objects.checkIndex(part.whole("indexCount", 0), all.limit() + 1) / 3 * 3
                  : 0];
      int first = part.whole("firstByte", 0);
      int base = part.whole("baseVertex", 0);
      // Mirroring turns the faces over, so their corners go backwards.
      for (int i = 0; i < indices.length; i++) {
        indices[indices.length - 1 - i] =
            base + (wide ? all.getInt(first + 4 * i) : all.getChar(first + 2 * i));
      }
      Geometry.checkIndices(indices, positions.length / 3);
      Geometry geometry = new Geometry(Primitive.Topology.TRIANGLES, 0, positions, indices);
      Map.of(Attribute.NORMAL, normals, Attribute.UV0, uvs)
          .forEach(
              (attribute, values) -> {
                if (values.length > 0) {
                  geometry.put(attribute, values);
                }
              });
      parts.add(geometry);
    }
    return new SharedMesh(
        mesh.text("m_Name"), parts, Collections.nCopies(parts.size(), () -> Look.PLAIN));
  }

  private static int width(Tree channel) {
    return channel.whole("dimension", 0) & 15;
  }

  /**
   * Formats are float, half, two of a byte, two of a short, and then integers. Before 2019 the
   * short ones came one later.
   */
  private int size(Tree channel) {
    int format = channel.whole("format", 0);
    int recent = mesh.whole("serializedVersion", 10) < 10 && format > 2 ? format - 1 : format;
    return new int[] {4, 2, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4}[recent];
  }

  private int stride(int stream) {
    return channels.stream()
        .filter(channel -> channel.whole("stream", 0) == stream)
        .mapToInt(channel -> width(channel) * size(channel))
        .sum();
  }

  /**
   * Returns nothing for a channel that is absent, or not of floats or halves. Streams follow one
   * another, at multiples of 16 bytes.
   */
  private float[] channel(int index, int width) {
    Tree channel = channels.get(index);
    if (width(channel) < width || channel.whole("format", 0) > 1) {
      return new float[0];
    }
    int stream = Objects.checkIndex(channel.whole("stream", 0), 4);
    int start =
        channel.whole("offset", 0)
            + IntStream.range(0, stream).map(earlier -> (stride(earlier) * count + 15) & ~15).sum();
    int stride = stride(stream);
    int size = size(channel);
    float[] values = new float[width * count];
    for (int i = 0; i < values.length; i++) {
      int at = start + i / width * stride + i % width * size;
      values[i] = size == 4 ? data.getFloat(at) : Halves.toFloat(data.getShort(at));
    }
    return values;
  }
}
