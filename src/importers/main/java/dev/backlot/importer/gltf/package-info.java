/**
 * Reads glTF 2.0, as text or as GLB.
 *
 * <p>Internal. Runs on the main thread of a worker process.
 */
@NullMarked
package dev.backlot.importer.gltf;

import org.jspecify.annotations.NullMarked;
