/** A subclass of libGDX's {@code AssetManager} that reads ahead on several threads. */
@NullMarked
package dev.backlot.gdx.manager;

import org.jspecify.annotations.NullMarked;
