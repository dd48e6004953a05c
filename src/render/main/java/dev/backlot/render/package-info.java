/**
 * Offscreen OpenGL 3.3: draws previews, thumbnails and saved pictures.
 *
 * <p>Internal. Callers on any thread hand immutable descriptions to a {@link
 * dev.backlot.render.Renderer} and get futures back. One render thread owns the context and every
 * package-private class that touches it. Models and textures are told apart by identity: their
 * {@code equals} would read buffers that may have been freed.
 */
@NullMarked
package dev.backlot.render;

import org.jspecify.annotations.NullMarked;
