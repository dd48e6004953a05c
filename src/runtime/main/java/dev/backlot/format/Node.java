package dev.backlot.format;

/**
 * A place in a model's scene. Nodes that name the same mesh are instances of it. Where a node's
 * world transform mirrors, its triangles' front faces are clockwise.
 *
 * @param parent the index of an earlier node, or -1 for a root
 * @param mesh an index into {@link Model#meshes()}, or -1
 * @param skin an index into {@link Model#skins()}, or -1. A skinned mesh is placed by its joints
 *     alone, and not by this node.
 */
public record Node(String name, int parent, Transform transform, int mesh, int skin) {}
