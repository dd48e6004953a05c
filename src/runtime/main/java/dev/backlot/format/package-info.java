/**
 * GPU-ready models and textures, and the versioned file that holds them (docs/format.md).
 *
 * <p>Public API. Values are immutable and may be used from any thread. Every buffer is direct and
 * little-endian. An accessor gives a new view of shared bytes, with a position of its own: never
 * write to it, and read it only while its {@link dev.backlot.format.Storage} is open. Whatever
 * holds a buffer is equal only to itself, and so is a safe map key even after that.
 */
@NullMarked
package dev.backlot.format;

import org.jspecify.annotations.NullMarked;
