package dev.backlot.importer.scene;

import dev.backlot.format.Attribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The values at a mesh's corners, and the vertices that corners with the same values share. It
 * makes one primitive after another.
 */
public final class SharedVertices {
  /** A point that more vertices than this have been made from is left for the later merging. */
  private static final int MOST_COMPARED = 12;

  private final List<Values> layers = new ArrayList<>();

  /** For each point, the latest vertex made from it; for each vertex, the one before that. */
  private final int[] latest;

  private final IntList earlier = new IntList();
  private final IntList points = new IntList();
  private int firstOfPart;

  /** Says which of a layer's values a corner has. */
  public interface Mapping {
    /** Returns a negative number for a corner that has none. */
    int at(int face, int corner, int point);
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Values(
      Attribute attribute, int width, float[] values, Mapping mapping, IntList chosen) {
    int at(int face, int corner, int point) {
      int index = mapping.at(face, corner, point);
      return index < 0 ? values.length / width - 1 : index;
    }

    boolean isSame(int a, int b) {
      for (int i = 0; i < width && a != b; i++) {
        if (values[a * width + i] != values[b * width + i]) {
          return false;
        }
      }
      return true;
    }
  }

  public SharedVertices(int pointCount) {
    latest = new int[pointCount];
    Arrays.fill(latest, -1);
  }

  public void add(Attribute attribute, float[] given, Mapping mapping) {
    // One more value is added, for the corners that the layer leaves out.
    int width = attribute.width();
    int count = given.length / width;
    float[] values = Arrays.copyOf(given, (count + 1) * width);
    Arrays.fill(values, count * width, values.length, attribute.isColours() ? 1 : 0);
    layers.add(new Values(attribute, width, values, mapping, new IntList()));
  }

  /** Returns a corner's vertex in the primitive that is being made. */
  public int vertex(int face, int corner, int point) {
    int vertex = latest[point];
    for (int tries = 0; vertex >= firstOfPart && tries < MOST_COMPARED; tries++) {
      if (matches(vertex, face, corner, point)) {
        return vertex - firstOfPart;
      }
      vertex = earlier.get(vertex);
    }
    earlier.add(latest[point]);
    latest[point] = points.size();
    points.add(point);
    for (Values layer : layers) {
      layer.chosen.add(layer.at(face, corner, point));
    }
    return latest[point] - firstOfPart;
  }

  private boolean matches(int vertex, int face, int corner, int point) {
    for (int i = 0; i < layers.size(); i++) {
      Values layer = layers.get(i);
      if (!layer.isSame(layer.chosen.get(vertex), layer.at(face, corner, point))) {
        return false;
      }
    }
    return true;
  }

  /** Returns the point of each vertex of that primitive. */
  public int[] points() {
    return points.from(firstOfPart);
  }

  /** Returns its attributes, in the order in which they were added, and starts another. */
  public Map<Attribute, float[]> finish() {
    Map<Attribute, float[]> all = new LinkedHashMap<>();
    for (Values layer : layers) {
      all.put(
          layer.attribute,
          Geometry.gather(layer.values, layer.width, layer.chosen.from(firstOfPart)));
    }
    firstOfPart = points.size();
    return all;
  }
}
