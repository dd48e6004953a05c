/** What differs between two versions of an asset. */
@NullMarked
package dev.backlot.diff;

import org.jspecify.annotations.NullMarked;
