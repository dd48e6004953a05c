/**
 * Poses models, stands them on the stage and frames them, with no OpenGL. Internal; one thread at a
 * time.
 */
@NullMarked
package dev.backlot.render.pose;

import org.jspecify.annotations.NullMarked;
