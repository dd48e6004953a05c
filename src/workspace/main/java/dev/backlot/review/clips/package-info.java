/** Clips from one file on the skeleton of another. */
@NullMarked
package dev.backlot.review.clips;

import org.jspecify.annotations.NullMarked;
