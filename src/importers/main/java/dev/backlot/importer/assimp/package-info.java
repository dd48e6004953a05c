/**
 * Reads Collada and the other formats that are left to Assimp.
 *
 * <p>Internal. Runs on the main thread of a worker process.
 */
@NullMarked
package dev.backlot.importer.assimp;

import org.jspecify.annotations.NullMarked;
