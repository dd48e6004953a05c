/**
 * Backlot for libGDX on the desktop. Start at {@link dev.backlot.gdx.GdxAssets}. All that is public
 * here belongs to the render thread; the meshes are made ready on workers.
 */
@NullMarked
package dev.backlot.gdx;

import org.jspecify.annotations.NullMarked;
