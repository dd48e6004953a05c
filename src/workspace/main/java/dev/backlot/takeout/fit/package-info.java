/**
 * Exports assets, made to fit: fewer triangles, another scale, smaller maps. It reads the disk and
 * waits for the renderer, so it is not for the FX thread.
 */
@NullMarked
package dev.backlot.takeout.fit;

import org.jspecify.annotations.NullMarked;
