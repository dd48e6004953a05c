/**
 * The monitor's agent, which shows a game's stock {@code AssetManager}s in Backlot. Its jar holds
 * all that it needs, under names of its own.
 */
@NullMarked
package dev.backlot.agent;

import org.jspecify.annotations.NullMarked;
