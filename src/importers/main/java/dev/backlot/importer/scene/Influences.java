package dev.backlot.importer.scene;

import dev.backlot.format.Attribute;

/** Collects the joints that move each vertex, and keeps the four strongest. */
public final class Influences {
  private static final float NOTICEABLE_WEIGHT = 0.05f;

  private final float[] joints;
  private final float[] weights;
  private boolean lossy;

  public Influences(int vertexCount) {
    joints = new float[4 * vertexCount];
    weights = new float[4 * vertexCount];
  }

  public void add(int vertex, int joint, float weight) {
    int weakest = 4 * vertex;
    for (int i = weakest + 1; i < 4 * vertex + 4; i++) {
      weakest = weights[i] < weights[weakest] ? i : weakest;
    }
    lossy |= Math.min(weight, weights[weakest]) > NOTICEABLE_WEIGHT;
    if (weight > weights[weakest]) {
      weights[weakest] = weight;
      joints[weakest] = (float) joint;
    }
  }

  /** Ties every vertex that no joint moves to this one. */
  public void bindLooseVerticesTo(int joint) {
    for (int i = 0; i < weights.length; i += 4) {
      if (weights[i] == 0) {
        add(i / 4, joint, 1);
      }
    }
  }

  /** Tells whether some vertex is moved by no joint. */
  public boolean hasLooseVertices() {
    for (int i = 0; i < weights.length; i += 4) {
      if (weights[i] == 0) {
        return true;
      }
    }
    return false;
  }

  public void applyTo(Geometry geometry, SceneBuilder scene) {
    applyTo(geometry, IntList.sequence(joints.length / 4), scene);
  }

  /** Gives each vertex of a primitive those of the vertex here that it was made from. */
  public void applyTo(Geometry geometry, int[] sources, SceneBuilder scene) {
    geometry.put(Attribute.JOINTS, Geometry.gather(joints, 4, sources));
    geometry.put(Attribute.WEIGHTS, Geometry.gather(weights, 4, sources));
    if (lossy) {
      scene.warn("Some vertices follow more than four joints; only the four strongest are kept.");
    }
  }
}
