/**
 * Backlot without a window: the loader, the compiler, the renderer and the catalog joined up, with
 * thumbnails, settings and saved groups.
 *
 * <p>Internal. Everything here is called on the main thread, the one that pumps the {@link
 * dev.backlot.workspace.Workspace}, and never reads a file or waits on it.
 */
@NullMarked
package dev.backlot.workspace;

import org.jspecify.annotations.NullMarked;
