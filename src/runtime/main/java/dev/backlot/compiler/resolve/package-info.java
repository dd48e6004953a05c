/**
 * Finds the files that a source names, and tells whether they are still the same. Internal; any
 * thread.
 */
@NullMarked
package dev.backlot.compiler.resolve;

import org.jspecify.annotations.NullMarked;
