/**
 * Reads the plain mesh formats, whose files are often huge: OBJ with MTL, STL and PLY.
 *
 * <p>Internal. Runs on the main thread of a worker process.
 */
@NullMarked
package dev.backlot.importer.mesh;

import org.jspecify.annotations.NullMarked;
