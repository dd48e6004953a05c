/**
 * Reads 3MF, with the production extension that today's slicers write.
 *
 * <p>Internal. Runs on the main thread of a worker process.
 */
@NullMarked
package dev.backlot.importer.threemf;

import org.jspecify.annotations.NullMarked;
