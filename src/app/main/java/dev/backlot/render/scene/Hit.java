package dev.backlot.render.scene;

import dev.backlot.format.Vec3;

/**
 * What lies under the pointer.
 *
 * @param actor an index into {@link Stage#actors()}
 * @param point on the stage, where a camera can aim
 */
public record Hit(int actor, Part part, Vec3 point) {}
