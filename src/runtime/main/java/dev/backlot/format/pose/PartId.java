package dev.backlot.format.pose;

/**
 * A piece of a model that can be picked or hidden.
 *
 * @param primitive one of the primitives of the node's mesh, or -1 for the node and all below it
 */
public record PartId(int node, int primitive) {
  /** Returns the part that is a node with everything below it. */
  public static PartId whole(int node) {
    return new PartId(node, -1);
  }
}
