/** Internal. The entry point, which starts the window or a command on the main thread. */
@NullMarked
package dev.backlot;

import org.jspecify.annotations.NullMarked;
