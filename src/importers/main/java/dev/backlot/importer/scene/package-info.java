/**
 * A model as a reader leaves it, and the steps that make it fit for a GPU.
 *
 * <p>Internal. Runs on the main thread of a worker process.
 */
@NullMarked
package dev.backlot.importer.scene;

import org.jspecify.annotations.NullMarked;
