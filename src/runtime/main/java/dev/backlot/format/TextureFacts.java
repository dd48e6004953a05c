package dev.backlot.format;

import org.jspecify.annotations.Nullable;

/**
 * What the source image is, whatever size it was compiled to.
 *
 * @param encoding for people: "PNG, 16-bit RGBA"
 * @param faces 6 for a cube map, else 1
 * @param alpha whether any texel may be less than opaque
 * @param mean of the stored R, G, B and A, from 0 to 255; null for HDR and block-compressed images
 */
public record TextureFacts(
    String encoding, int width, int height, int faces, boolean alpha, @Nullable Vec4 mean) {}
