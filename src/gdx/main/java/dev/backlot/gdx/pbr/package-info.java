/**
 * Draws models in libGDX with the shaders of Backlot's own renderer. It needs OpenGL 3.3, and is
 * for the render thread.
 */
@NullMarked
package dev.backlot.gdx.pbr;

import org.jspecify.annotations.NullMarked;
