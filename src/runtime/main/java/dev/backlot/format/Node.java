package dev.backlot.format;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in a model's scene. Nodes that name the same mesh are instances of it. Where a node's
 * world transform mirrors, its triangles' front faces are clockwise.
 *
 * @param parent the index of an earlier node, or -1 for a root
 * @param mesh an index into {@link Model#meshes()}, or -1
 * @param skin an index into {@link Model#skins()}, or -1. A skinned mesh is placed by its joints
 *     alone, and not by this node.
 * @param hidden whether it is not drawn at rest, nor anything below it
 * @param metadata see {@link Model#metadata}
 */
public record Node(
    String name,
    int parent,
    Transform transform,
    int mesh,
    int skin,
    boolean hidden,
    Level level,
    Map<String, String> metadata) {
  private static final Pattern LEVEL_NAME =
      Pattern.compile("(?i)(?:^|[-_ .])lod[-_ ]?(\\d{1,2})(?:$|[-_ ./])");

  public Node {
    metadata = Map.copyOf(metadata);
  }

  /** Makes a visible node. It is a level of detail if its name says so, as rock_LOD1 does. */
  public Node(String name, int parent, Transform transform, int mesh, int skin) {
    this(name, parent, transform, mesh, skin, false, levelIn(name), Map.of());
  }

  /**
   * A level of detail.
   *
   * @param index 0 for the finest, or -1 for a node that is no level
   * @param error how far its surface may be from the finest, in the node's own units; 0 if that is
   *     not known
   */
  public record Level(int index, double error) {
    public static final Level NONE = new Level(-1, 0);
  }

  private static Level levelIn(String name) {
    Matcher found = LEVEL_NAME.matcher(name);
    return found.find() ? new Level(Integer.parseInt(found.group(1)), 0) : Level.NONE;
  }

  public Node withHidden(boolean value) {
    return new Node(name, parent, transform, mesh, skin, value, level, metadata);
  }

  public Node with(Level value) {
    return new Node(name, parent, transform, mesh, skin, hidden, value, metadata);
  }

  public Node withMetadata(Map<String, String> value) {
    return new Node(name, parent, transform, mesh, skin, hidden, level, value);
  }

  public Node withMesh(int otherMesh, int otherSkin) {
    return new Node(name, parent, transform, otherMesh, otherSkin, hidden, level, metadata);
  }

  public Node placed(int otherParent, Transform place) {
    return new Node(name, otherParent, place, mesh, skin, hidden, level, metadata);
  }
}
