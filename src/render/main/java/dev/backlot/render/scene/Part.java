package dev.backlot.render.scene;

/**
 * A piece of a model that can be picked or hidden.
 *
 * @param primitive one of the primitives of the node's mesh, or -1 for the node and all below it
 */
public record Part(int node, int primitive) {
  /** Returns the part that is a node with everything below it. */
  public static Part whole(int node) {
    return new Part(node, -1);
  }
}
