/** Writes a compiled model as one GLB. Internal; one thread a model. */
@NullMarked
package dev.backlot.takeout.glb;

import org.jspecify.annotations.NullMarked;
