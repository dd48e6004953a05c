/** Textures as plain pixels, and as PNG. Internal; any thread. */
@NullMarked
package dev.backlot.takeout.image;

import org.jspecify.annotations.NullMarked;
