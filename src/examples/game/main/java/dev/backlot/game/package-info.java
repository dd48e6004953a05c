/** A small libGDX game on the demo assets. All of it runs on the render thread. */
@NullMarked
package dev.backlot.game;

import org.jspecify.annotations.NullMarked;
