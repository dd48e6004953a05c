/** What is to be drawn, and what came of it, as immutable values. Internal; any thread. */
@NullMarked
package dev.backlot.render.scene;

import org.jspecify.annotations.NullMarked;
