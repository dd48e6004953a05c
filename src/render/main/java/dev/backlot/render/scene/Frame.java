package dev.backlot.render.scene;

import org.jspecify.annotations.Nullable;

/**
 * What was drawn for the preview.
 *
 * @param width of the top left part of the caller's pixels that was filled
 * @param typical false if uploads or new shaders made it slower than the next will be
 * @param view null for a texture
 */
public record Frame(int width, int height, long nanos, boolean typical, @Nullable View view) {
  /**
   * How a stage was seen.
   *
   * @param camera with its target and distance set
   * @param radius of the sphere that holds the models
   * @param gridStep the side of the grid's small squares, in the stage's units
   */
  public record View(Camera camera, double radius, double gridStep) {}
}
