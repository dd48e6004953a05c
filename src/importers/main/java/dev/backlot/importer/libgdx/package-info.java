/** libGDX's models, texture atlases and bitmap fonts. It runs in a worker. */
@NullMarked
package dev.backlot.importer.libgdx;

import org.jspecify.annotations.NullMarked;
