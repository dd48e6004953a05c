package dev.backlot.takeout.glb;

/**
 * How many bits a compressed GLB keeps of a mesh's extent, of a unit of UV, of a direction and of a
 * clip's keys.
 */
public record Precision(int position, int uv, int direction, int motion) {}
