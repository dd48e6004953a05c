package dev.backlot.render.scene;

import dev.backlot.format.Vec3;
import dev.backlot.format.pose.PartId;

/**
 * What lies under the pointer.
 *
 * @param shownModel an index into {@link ModelStage#shownModels()}
 * @param point on the stage, where a camera can aim
 * @param weights of the triangle's three corners at that point
 */
public record Hit(int shownModel, PartId part, Vec3 point, int triangle, Vec3 weights) {}
