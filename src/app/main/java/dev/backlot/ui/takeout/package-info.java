/**
 * The window's ways out: files for other programs, copies, GLBs, PNGs and sheets. Internal; FX
 * thread, with each job on a thread of its own.
 */
@NullMarked
package dev.backlot.ui.takeout;

import org.jspecify.annotations.NullMarked;
