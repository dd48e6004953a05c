/** Other programs' loaders, for the monitor. Whatever waits for one has a thread of its own. */
@NullMarked
package dev.backlot.workspace.attach;

import org.jspecify.annotations.NullMarked;
