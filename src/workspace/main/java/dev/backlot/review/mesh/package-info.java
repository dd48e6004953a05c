/** Measures of a model's surface. */
@NullMarked
package dev.backlot.review.mesh;

import org.jspecify.annotations.NullMarked;
