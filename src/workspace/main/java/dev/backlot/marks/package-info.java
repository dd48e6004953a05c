/**
 * What users keep and cannot make again: library roots, favourites, tags, notes, collections and
 * saved searches, in one SQLite database. Internal. Values are immutable; the rest reads the disk,
 * and so is not for the FX thread.
 */
@NullMarked
package dev.backlot.marks;

import org.jspecify.annotations.NullMarked;
