/** Loose textures as materials, and what is in one. */
@NullMarked
package dev.backlot.review.maps;

import org.jspecify.annotations.NullMarked;
