/**
 * Puts a model into a pose and measures it, for every consumer alike. Safe for any thread that
 * holds a lease on the model.
 */
@NullMarked
package dev.backlot.format.pose;

import org.jspecify.annotations.NullMarked;
