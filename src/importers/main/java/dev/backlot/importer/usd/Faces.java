package dev.backlot.importer.usd;

import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** A mesh's faces, and which of its subsets each is in. */
final class Faces {
  final float[] points;

  /** The point at each corner. */
  final int[] corners;

  /** Each face's first corner, and after them the number of corners. */
  final int[] starts;

  final boolean leftHanded;
  private final BitSet holes = new BitSet();

  Faces(Prim mesh) {
    points = mesh.property("points").numbers().floats();
    corners = mesh.property("faceVertexIndices").numbers().ints();
    leftHanded = mesh.property("orientation").text("").equals("leftHanded");
    int[] counts = mesh.property("faceVertexCounts").numbers().ints();
    starts = new int[counts.length + 1];
    for (int face = 0; face < counts.length; face++) {
      boolean fits = starts[face] >= 0 && counts[face] >= 0;
      starts[face + 1] = fits ? starts[face] + counts[face] : -1;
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

  /** Says what keeps them from being drawn. */
  Optional<String> fault() {
    if (starts[count()] < 0 || starts[count()] > corners.length) {
      return Optional.of("its faces have more corners than it lists");
    }
    for (int corner = 0; corner < starts[count()]; corner++) {
      if (corners[corner] < 0 || corners[corner] >= pointCount()) {
        return Optional.of("a face uses a point that it does not have");
      }
    }
    return Optional.empty();
  }

  /** Returns the faces that are drawn of each subset, and last those that are in none. */
  List<IntList> split(List<Property> subsets) {
    BitSet taken = (BitSet) holes.clone();
    List<IntList> groups = new ArrayList<>();
    for (int i = 0; i <= subsets.size(); i++) {
      IntList group = new IntList();
      int[] named =
          i < subsets.size() ? subsets.get(i).numbers().ints() : IntList.sequence(count());
      for (int face : named) {
        if (face >= 0
            && face < count()
            && !taken.get(face)
            && starts[face + 1] - starts[face] > 2) {
          taken.set(face);
          group.add(face);
        }
      }
      groups.add(group);
    }
    return groups;
  }
}
