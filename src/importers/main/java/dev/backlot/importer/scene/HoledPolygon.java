package dev.backlot.importer.scene;

import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** A face with holes. A seam joins each hole to the outline, which leaves an ordinary polygon. */
public final class HoledPolygon {
  private final List<List<Corner>> rings = new ArrayList<>();

  private record Corner(int vertex, double x, double y, double z) {}

  /** Begins the outline, and after that a hole. */
  public void startRing() {
    rings.add(new ArrayList<>());
  }

  public void add(int vertex, double x, double y, double z) {
    rings.get(rings.size() - 1).add(new Corner(vertex, x, y, z));
  }

  /** Returns the triangles, wound as the outline is. */
  public int[] cut() {
    Vector3d normal = normal(rings.get(0));
    List<Corner> outline = flattened(rings.get(0), normal);
    List<List<Corner>> holes = new ArrayList<>();
    for (List<Corner> ring : rings.subList(1, rings.size())) {
      List<Corner> hole = flattened(ring, normal);
      if (normal(hole).z > 0) {
        Collections.reverse(hole);
      }
      Collections.rotate(
          hole, -hole.indexOf(Collections.max(hole, Comparator.comparingDouble(Corner::x))));
      holes.add(hole);
    }
    // From right to left, so that a seam to the right meets no hole that is yet to be joined.
    holes.sort(Comparator.comparingDouble(hole -> -hole.get(0).x));
    for (List<Corner> hole : holes) {
      int end = seamEnd(outline, hole.get(0));
      hole.add(hole.get(0));
      hole.add(outline.get(end));
      outline.addAll(end + 1, hole);
    }
    Polygon polygon = new Polygon();
    outline.forEach(corner -> polygon.add(corner.vertex, corner.x, corner.y, 0));
    IntList triangles = new IntList();
    polygon.cutInto(triangles);
    return triangles.toArray();
  }

  private static Vector3d normal(List<Corner> ring) {
    Vector3d sum = new Vector3d();
    for (int i = 0; i < ring.size(); i++) {
      Corner a = ring.get(i);
      Corner b = ring.get((i + 1) % ring.size());
      sum.add((a.y - b.y) * (a.z + b.z), (a.z - b.z) * (a.x + b.x), (a.x - b.x) * (a.y + b.y));
    }
    return sum;
  }

  /** Drops the axis that the face is most turned to, and leaves the outline anticlockwise. */
  private static List<Corner> flattened(List<Corner> ring, Vector3d normal) {
    int axis = normal.maxComponent();
    List<Corner> flat = new ArrayList<>();
    for (Corner corner : ring) {
      double[] xyz = {corner.x, corner.y, corner.z};
      double u = xyz[(axis + 1) % 3];
      flat.add(new Corner(corner.vertex, normal.get(axis) < 0 ? -u : u, xyz[(axis + 2) % 3], 0));
    }
    return flat;
  }

  /** Returns the nearest corner to the right that can be seen from a point inside. */
  private static int seamEnd(List<Corner> outline, Corner from) {
    return IntStream.range(0, outline.size())
        .filter(i -> outline.get(i).x >= from.x)
        .boxed()
        .sorted(
            Comparator.comparingDouble(
                i -> Math.hypot(outline.get(i).x - from.x, outline.get(i).y - from.y)))
        .filter(i -> sees(outline, i, from))
        .findFirst()
        .orElse(0);
  }

  private static boolean sees(List<Corner> outline, int index, Corner from) {
    int count = outline.size();
    Corner to = outline.get(index);
    Corner before = outline.get((index + count - 1) % count);
    Corner after = outline.get((index + 1) % count);
    boolean first = isLeft(before, to, from);
    boolean second = isLeft(to, after, from);
    boolean clear = isLeft(before, to, after) ? first && second : first || second;
    for (int i = 0; clear && i < count; i++) {
      Corner a = outline.get(i);
      Corner b = outline.get((i + 1) % count);
      clear =
          a.equals(to)
              || b.equals(to)
              || !Line2D.linesIntersect(from.x, from.y, to.x, to.y, a.x, a.y, b.x, b.y);
    }
    return clear;
  }

  private static boolean isLeft(Corner a, Corner b, Corner point) {
    return (b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x);
  }
}
