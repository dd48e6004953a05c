/** OpenGL contexts, programs, and the GPU's copies of assets. Internal; render thread only. */
@NullMarked
package dev.backlot.render.gl;

import org.jspecify.annotations.NullMarked;
