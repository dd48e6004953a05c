/**
 * Loading, holding and reloading assets, and the way back to the main thread. Internal; main
 * thread.
 */
@NullMarked
package dev.backlot.workspace.loading;

import org.jspecify.annotations.NullMarked;
