/** Finds what lies under the pointer. Internal; on a thread of its own. */
@NullMarked
package dev.backlot.render.pick;

import org.jspecify.annotations.NullMarked;
