package dev.backlot.importer.reduce;

import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_SimplifyPermissive;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_SimplifyPrune;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_SimplifyRegularizeLight;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_SimplifyVertex_Protect;

import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import dev.backlot.format.Vec3;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/**
 * A mesh with fewer triangles. Its primitives are simplified as one surface, so that no gap opens
 * between materials.
 */
final class SimplerMesh implements AutoCloseable {
  /** UV seams give way once keeping them would move the surface by this share of its size. */
  private static final float ERROR_FOR_SEAMS = 0.05f;

  private final Storage scratch = new Storage();
  private final Mesh mesh;
  private final List<Primitive> parts;
  private final int[] firstVertex;
  private final int vertices;
  private final double extent;
  private final Qualities qualities;
  private final FloatBuffer positions;
  private final FloatBuffer values;
  private final IntBuffer indices;
  private final int[] samePlace;
  private double error;

  /** Simplifies to at most so many triangles. */
  SimplerMesh(Mesh mesh, List<Material> materials, long triangles) {
    this.mesh = mesh;
    parts =
        mesh.primitives().stream()
            .filter(part -> part.count(Primitive.Topology.TRIANGLES) > 0)
            .toList();
    firstVertex = new int[parts.size() + 1];
    for (int i = 0; i < parts.size(); i++) {
      firstVertex[i + 1] = firstVertex[i] + parts.get(i).vertexCount();
    }
    vertices = firstVertex[parts.size()];
    extent =
        parts.stream().map(Primitive::bounds).reduce(Bounds::with).orElseThrow().size().largest();
    qualities = new Qualities(parts, materials, extent);
    values = Vertices.floats(qualities.values(), scratch).asFloatBuffer();
    positions = scratch.allocate(12 * vertices).asFloatBuffer();
    indices =
        scratch.allocate(4 * parts.stream().mapToInt(Primitive::indexCount).sum()).asIntBuffer();
    for (int i = 0; i < parts.size(); i++) {
      int first = firstVertex[i];
      int[] corners = parts.get(i).corners();
      Arrays.setAll(corners, at -> corners[at] + first);
      indices.put(corners);
      positions.put(3 * first, parts.get(i).floats(Attribute.POSITION));
    }
    indices.flip();
    IntBuffer remap = scratch.allocate(4 * vertices).asIntBuffer();
    MeshOptimizer.meshopt_generatePositionRemap(remap, positions, vertices, 12);
    samePlace = new int[vertices];
    remap.get(0, samePlace);

    simplify(3 * triangles, true, ERROR_FOR_SEAMS, 0);
    simplify(3 * triangles, false, ERROR_FOR_SEAMS, meshopt_SimplifyPrune);
    simplify(3 * triangles, false, 1, 0);
    if (indices.limit() > 3 * triangles) {
      FloatBuffer reached = scratch.allocate(4).asFloatBuffer();
      indices.limit(
          (int)
              MeshOptimizer.meshopt_simplifySloppy(
                  indices, indices, positions, vertices, 12, null, 3 * triangles, 1, reached));
      error += reached.get(0);
    }
  }

  private void simplify(long corners, boolean keepUvSeams, float most, int options) {
    if (indices.limit() <= corners) {
      return;
    }
    int stride = qualities.weights.size();
    FloatBuffer weights = scratch.allocate(4 * stride).asFloatBuffer();
    qualities.weights.forEach(weights::put);
    ByteBuffer seams = scratch.allocate(vertices);
    for (int vertex = 0; vertex < vertices; vertex++) {
      int other = samePlace[vertex];
      if (other != vertex
          && (differ(vertex, other, 0)
              || (keepUvSeams
                  && qualities.uvs >= 0
                  && (differ(vertex, other, qualities.uvs)
                      || differ(vertex, other, qualities.uvs + 1))))) {
        seams.put(vertex, (byte) meshopt_SimplifyVertex_Protect);
      }
    }
    FloatBuffer reached = scratch.allocate(4).asFloatBuffer();
    indices.limit(
        (int)
            MeshOptimizer.meshopt_simplifyWithUpdate(
                indices,
                positions,
                vertices,
                12,
                values,
                4L * stride,
                weights.flip(),
                seams,
                corners,
                most,
                options
                    | meshopt_SimplifyPermissive
                    | (qualities.deforms() ? meshopt_SimplifyRegularizeLight : 0),
                reached));
    error += reached.get(0);
  }

  private boolean differ(int vertex, int other, int number) {
    int stride = qualities.weights.size();
    return values.get(vertex * stride + number) != values.get(other * stride + number);
  }

  /** Returns how far its surface may have moved, in the mesh's own units. */
  double error() {
    return error * extent;
  }

  int triangles() {
    return indices.limit() / 3;
  }

  Mesh mesh(Storage storage) {
    List<IntStream.Builder> corners =
        Stream.generate(IntStream::builder).limit(parts.size()).toList();
    Map<Long, Integer> twins = new HashMap<>();
    for (int vertex = 0; parts.size() > 1 && vertex < vertices; vertex++) {
      twins.putIfAbsent((long) partOf(vertex) << 32 | samePlace[vertex], vertex);
    }
    int[] triangle = new int[3];
    for (int at = 0; at < indices.limit(); at += 3) {
      indices.get(at, triangle);
      int part = partOf(triangle[partOf(triangle[1]) == partOf(triangle[2]) ? 1 : 0]);
      // At a seam, a corner may have gone to the other material's vertex.
      for (int i = 0; i < 3; i++) {
        triangle[i] =
            partOf(triangle[i]) == part
                ? triangle[i]
                : twins.getOrDefault((long) part << 32 | samePlace[triangle[i]], -1);
      }
      for (int i = 0; i < 3 && (triangle[0] | triangle[1] | triangle[2]) >= 0; i++) {
        corners.get(part).add(triangle[i] - firstVertex[part]);
      }
    }
    List<Primitive> kept = new ArrayList<>();
    for (Primitive primitive : mesh.primitives()) {
      int part = parts.indexOf(primitive);
      int[] own = part < 0 ? new int[0] : corners.get(part).build().toArray();
      if (part < 0 || own.length > 0) {
        kept.add(part < 0 ? primitive : Vertices.ofTriangles(primitive, own, moved(part), storage));
      }
    }
    return mesh.with(kept);
  }

  private int partOf(int vertex) {
    int found = Arrays.binarySearch(firstVertex, vertex);
    return found < 0 ? -found - 2 : found;
  }

  /**
   * Returns what meshoptimizer has adjusted, so that the vertices that are left stand for those
   * that are gone.
   */
  private Map<Attribute, float[]> moved(int part) {
    int count = firstVertex[part + 1] - firstVertex[part];
    Map<Attribute, float[]> moved = new HashMap<>();
    float[] places = new float[3 * count];
    positions.get(3 * firstVertex[part], places);
    moved.put(Attribute.POSITION, places);
    if (qualities.uvs >= 0) {
      moved.put(Attribute.UV0, column(part, qualities.uvs, 2));
    }
    if (parts.get(part).has(Attribute.NORMAL)) {
      float[] normals = column(part, qualities.normals, 3);
      float[] before = parts.get(part).floats(Attribute.NORMAL);
      for (int i = 0; i < count; i++) {
        double length = Vec3.of(normals, i).length();
        for (int at = 3 * i; at < 3 * i + 3; at++) {
          normals[at] = length > 0.1 ? (float) (normals[at] / length) : before[at];
        }
      }
      moved.put(Attribute.NORMAL, normals);
    }
    return moved;
  }

  private float[] column(int part, int first, int width) {
    int stride = qualities.weights.size();
    float[] column = new float[width * (firstVertex[part + 1] - firstVertex[part])];
    for (int i = 0; i < column.length; i++) {
      column[i] = values.get((firstVertex[part] + i / width) * stride + first + i % width);
    }
    return column;
  }

  @Override
  public void close() {
    scratch.close();
  }
}
