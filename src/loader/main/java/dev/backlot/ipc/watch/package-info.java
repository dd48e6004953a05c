/**
 * Shows libGDX's own {@code AssetManager}s to a monitor. It knows them only by reflection, and
 * reads them only on the game's thread. Not for programs.
 */
@NullMarked
package dev.backlot.ipc.watch;

import org.jspecify.annotations.NullMarked;
