/** Pictures of assets, for tiles and for {@code backlot render}. Internal; main thread. */
@NullMarked
package dev.backlot.workspace.thumbnails;

import org.jspecify.annotations.NullMarked;
