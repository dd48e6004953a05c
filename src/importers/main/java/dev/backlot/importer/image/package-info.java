/**
 * Decodes images by their content, and gives them mips and block compression.
 *
 * <p>Internal. Runs on the main thread of a worker process.
 */
@NullMarked
package dev.backlot.importer.image;

import org.jspecify.annotations.NullMarked;
