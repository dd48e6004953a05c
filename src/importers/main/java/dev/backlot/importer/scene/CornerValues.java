package dev.backlot.importer.scene;

import dev.backlot.format.Attribute;
import java.util.Arrays;

/** Gives an attribute to a primitive corner by corner, and splits the vertices that get several. */
final class CornerValues {
  private final Geometry geometry;
  private final Attribute attribute;
  private final int width;
  private final int[] indices;
  private final boolean[] assigned;
  private final IntList copied = new IntList();
  private float[] values;

  CornerValues(Geometry geometry, Attribute attribute) {
    this.geometry = geometry;
    this.attribute = attribute;
    width = attribute.width();
    indices = geometry.indices.clone();
    assigned = new boolean[geometry.vertexCount()];
    values =
        geometry.has(attribute)
            ? geometry.get(attribute).clone()
            : new float[width * assigned.length];
  }

  boolean isAssigned(int corner) {
    return assigned[geometry.indices[corner]];
  }

  void set(int corner, float[] value) {
    int vertex = geometry.indices[corner];
    if (assigned[vertex]) {
      if (holds(vertex, value)) {
        return;
      }
      copied.add(vertex);
      vertex = assigned.length + copied.size() - 1;
      indices[corner] = vertex;
      if (values.length < (vertex + 1) * width) {
        values = Arrays.copyOf(values, IntList.grown(values.length));
      }
    } else {
      assigned[vertex] = true;
    }
    for (int i = 0; i < width; i++) {
      // Adding zero turns -0 into 0, so that equal values have equal bits and merge.
      values[vertex * width + i] = value[i] + 0f;
    }
  }

  private boolean holds(int vertex, float[] value) {
    for (int i = 0; i < width; i++) {
      if (values[vertex * width + i] != value[i]) {
        return false;
      }
    }
    return true;
  }

  /** Stores the attribute in the primitive. */
  void apply() {
    int count = assigned.length + copied.size();
    if (copied.size() > 0) {
      int[] sources = IntList.sequence(count);
      System.arraycopy(copied.toArray(), 0, sources, assigned.length, copied.size());
      geometry.gather(sources);
      geometry.indices = indices;
      values = Arrays.copyOf(values, count * width);
    }
    geometry.put(attribute, values);
    if (copied.size() > 0) {
      Meshopt.merge(geometry);
    }
  }
}
