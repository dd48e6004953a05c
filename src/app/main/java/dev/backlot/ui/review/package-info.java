/**
 * The tools that appear around the preview when they are asked for. All of it is the FX thread's.
 */
@NullMarked
package dev.backlot.ui.review;

import org.jspecify.annotations.NullMarked;
