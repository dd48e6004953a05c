package dev.backlot.importer.fbx;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.fbx.objects.Polygons;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Makes the normals of a mesh that has none, from its smoothing groups or its soft edges. */
final class Smoothing {
  private final Polygons mesh;

  /** For each corner, another that shares its normal; at the end of that chain, itself. */
  private final int[] joined;

  private Smoothing(Polygons mesh) {
    this.mesh = mesh;
    joined = IntList.sequence(mesh.corners.length);
  }

  /** Returns three floats for each corner. */
  static float[] normals(Polygons mesh, Element layer) throws CompileException {
    Smoothing smoothing = new Smoothing(mesh);
    smoothing.join(layer);
    return smoothing.average();
  }

  private long edge(int face, int corner) {
    long a = mesh.corners[corner];
    long b = mesh.corners[mesh.next(face, corner)];
    return Math.min(a, b) * mesh.points.length + Math.max(a, b);
  }

  private int faceOf(int corner) {
    int found = Arrays.binarySearch(mesh.starts, corner);
    return found >= 0 ? found : -found - 2;
  }

  private void join(Element layer) throws CompileException {
    boolean byEdge = layer.child("MappingInformationType").text(0).equals("ByEdge");
    int[] groups = byEdge ? layer.child("Smoothing").ints() : mesh.perFace(layer, "Smoothing");
    int[] edges = byEdge ? mesh.element.child("Edges").ints() : new int[0];
    Set<Long> soft = new HashSet<>();
    for (int i = 0; i < Math.min(edges.length, groups.length); i++) {
      if (groups[i] != 0 && edges[i] >= 0 && edges[i] < joined.length) {
        soft.add(edge(faceOf(edges[i]), edges[i]));
      }
    }
    Map<Long, Integer> firsts = new HashMap<>();
    for (int face = 0; face < mesh.faces(); face++) {
      for (int corner = mesh.starts[face]; corner < mesh.starts[face + 1]; corner++) {
        Integer other = firsts.putIfAbsent(edge(face, corner), corner);
        if (other != null
            && (byEdge
                ? soft.contains(edge(face, corner))
                : (groups[face] & groups[faceOf(other)]) != 0)) {
          int otherEnd = mesh.next(faceOf(other), other);
          boolean sameWay = mesh.corners[other] == mesh.corners[corner];
          joined[leader(corner)] = leader(sameWay ? other : otherEnd);
          joined[leader(mesh.next(face, corner))] = leader(sameWay ? otherEnd : other);
        }
      }
    }
  }

  private int leader(int corner) {
    int at = corner;
    while (joined[at] != at) {
      joined[at] = joined[joined[at]];
      at = joined[at];
    }
    return at;
  }

  private Vector3d point(int corner) {
    int at = 3 * mesh.corners[corner];
    return new Vector3d(mesh.points[at], mesh.points[at + 1], mesh.points[at + 2]);
  }

  private float[] average() {
    float[] normals = new float[3 * joined.length];
    for (int face = 0; face < mesh.faces(); face++) {
      Vector3d first = point(mesh.starts[face]);
      Vector3d area = new Vector3d();
      for (int corner = mesh.starts[face] + 2; corner < mesh.starts[face + 1]; corner++) {
        area.add(point(corner - 1).sub(first).cross(point(corner).sub(first)));
      }
      for (int corner = mesh.starts[face]; corner < mesh.starts[face + 1]; corner++) {
        for (int axis = 0; axis < 3; axis++) {
          normals[3 * leader(corner) + axis] += (float) area.get(axis);
        }
      }
    }
    return Geometry.gather(
        normals, 3, IntStream.range(0, joined.length).map(this::leader).toArray());
  }
}
