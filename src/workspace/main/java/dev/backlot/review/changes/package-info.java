/** What differs between two versions of an asset. */
@NullMarked
package dev.backlot.review.changes;

import org.jspecify.annotations.NullMarked;
