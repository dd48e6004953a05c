/**
 * Finds and rewrites the file names inside a model, for a copy. It decodes nothing, and so runs
 * outside the workers, on any thread.
 */
@NullMarked
package dev.backlot.importer.references;

import org.jspecify.annotations.NullMarked;
