/**
 * Reads USD: a stage to our model. Runs in a worker. Its faults pass through streams as {@link
 * java.io.UncheckedIOException}.
 */
@NullMarked
package dev.backlot.importer.usd;

import org.jspecify.annotations.NullMarked;
