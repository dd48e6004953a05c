/**
 * GPU-ready models and textures, and the versioned file that holds them (docs/format.md).
 *
 * <p>Public API. Values are immutable and may be used from any thread. Every buffer is direct,
 * little-endian and shared: read it by absolute index or through a duplicate, never write to it,
 * and only while its {@link dev.backlot.format.Storage} is open.
 */
@NullMarked
package dev.backlot.format;

import org.jspecify.annotations.NullMarked;
