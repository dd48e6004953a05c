/** The user's settings and saved groups. Internal; main thread, with writes on another. */
@NullMarked
package dev.backlot.workspace.stored;

import org.jspecify.annotations.NullMarked;
