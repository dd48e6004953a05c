package dev.backlot.render.scene;

import dev.backlot.format.Vec3;

/**
 * What lies under the pointer.
 *
 * @param shownModel an index into {@link ModelStage#shownModels()}
 * @param point on the stage, where a camera can aim
 */
public record Hit(int shownModel, Part part, Vec3 point) {}
