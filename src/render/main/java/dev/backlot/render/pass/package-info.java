/** The passes that draw a scene. Internal; render thread only. */
@NullMarked
package dev.backlot.render.pass;

import org.jspecify.annotations.NullMarked;
