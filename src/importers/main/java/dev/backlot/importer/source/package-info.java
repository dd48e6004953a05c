/**
 * What every reader needs to get at a source's bytes and to say what is wrong with them.
 *
 * <p>Internal. Runs on the main thread of a worker process.
 */
@NullMarked
package dev.backlot.importer.source;

import org.jspecify.annotations.NullMarked;
