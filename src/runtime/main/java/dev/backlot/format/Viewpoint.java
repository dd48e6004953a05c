package dev.backlot.format;

/**
 * One of a file's cameras. It looks along its node's -Z, with +Y up.
 *
 * @param node -1 if no node places it, and it stands at the origin
 * @param height the vertical field of view in radians; if orthographic, half of the view's height
 * @param aspect width over height; 0 for that of the picture
 * @param far 0 for no limit
 */
public record Viewpoint(
    String name,
    int node,
    boolean orthographic,
    double height,
    double aspect,
    double near,
    double far) {}
