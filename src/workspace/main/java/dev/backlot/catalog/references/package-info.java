/**
 * Which of an engine project's files name which. It is read on a catalog's indexing thread, and
 * asked on any.
 */
@NullMarked
package dev.backlot.catalog.references;

import org.jspecify.annotations.NullMarked;
