package dev.backlot.workspace;

import java.nio.IntBuffer;

/**
 * A square picture of an asset.
 *
 * @param argb with straight alpha, the top row first; shared, so read it through a duplicate
 */
public record Thumbnail(int side, IntBuffer argb) {}
