package dev.backlot.importer.usd;

import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** A mesh's faces, and which of its subsets each is in. */
final class MeshFaces {
  final float[] points;

  /** The point at each corner. */
  final int[] corners;

  /** Each face's first corner, and after them the number of corners. */
  final int[] starts;

  final boolean leftHanded;

  /** With them are the faces of under three corners. */
  private final BitSet holes = new BitSet();

  MeshFaces(Prim mesh) {
    points = mesh.property("points").numbers().floats();
    corners = mesh.property("faceVertexIndices").numbers().ints();
    leftHanded = mesh.property("orientation").text("").equals("leftHanded");
    int[] counts = mesh.property("faceVertexCounts").numbers().ints();
    starts = new int[counts.length + 1];
    for (int face = 0; face < counts.length; face++) {
      boolean fits = starts[face] >= 0 && counts[face] >= 0;
      starts[face + 1] = fits ? starts[face] + counts[face] : -1;
      if (counts[face] < 3) {
        holes.set(face);
      }
    }
    Arrays.stream(mesh.property("holeIndices").numbers().ints())
        .filter(face -> face >= 0 && face < counts.length)
        .forEach(holes::set);
  }

  int count() {
    return starts.length - 1;
  }

  int pointCount() {
    return points.length / 3;
  }

  /** Returns a normal for each point, from all the faces around it, by their areas. */
  float[] smoothNormals() {
    float[] normals = new float[points.length];
    for (int face = 0; face < count(); face++) {
      int first = starts[face];
      int end = starts[face + 1];
      for (int axis = 0; axis < 3 && end - first >= 3; axis++) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        double area = 0;
        for (int corner = first; corner < end; corner++) {
          int from = 3 * corners[corner];
          int to = 3 * corners[corner + 1 < end ? corner + 1 : first];
          area +=
              (double) (points[from + u] - points[to + u]) * (points[from + v] + points[to + v]);
        }
        for (int corner = first; corner < end; corner++) {
          normals[3 * corners[corner] + axis] += (float) (leftHanded ? -area : area);
        }
      }
    }
    return normals;
  }

  /** Says what keeps them from being drawn. */
  Optional<String> fault() {
    if (starts[count()] < 0 || starts[count()] > corners.length) {
      return Optional.of("its faces have more corners than it lists");
    }
    int known = pointCount();
    for (int corner = starts[count()] - 1; corner >= 0; corner--) {
      if (corners[corner] < 0 || corners[corner] >= known) {
        return Optional.of("a face uses a point that it does not have");
      }
    }
    return Optional.empty();
  }

  /** Returns the faces that are drawn of each subset, and last those that are in none. */
  List<BitSet> split(List<Property> subsets) {
    BitSet left = (BitSet) holes.clone();
    left.flip(0, count());
    List<BitSet> groups = new ArrayList<>();
    for (Property subset : subsets) {
      BitSet group = new BitSet();
      Arrays.stream(subset.numbers().ints())
          .filter(face -> face >= 0 && left.get(face))
          .forEach(group::set);
      left.andNot(group);
      groups.add(group);
    }
    groups.add(left);
    return groups;
  }
}
