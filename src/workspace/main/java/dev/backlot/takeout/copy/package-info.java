/**
 * Copies assets with the files that they need, and mends their references. Internal; one thread a
 * plan.
 */
@NullMarked
package dev.backlot.takeout.copy;

import org.jspecify.annotations.NullMarked;
