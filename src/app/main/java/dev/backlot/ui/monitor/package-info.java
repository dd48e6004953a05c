/**
 * The loader made visible: its queue, what it holds and why, problems, and its recent past.
 * Internal; FX thread only.
 */
@NullMarked
package dev.backlot.ui.monitor;

import org.jspecify.annotations.NullMarked;
