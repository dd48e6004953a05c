/** The Problems place: what is wrong with the library's files, by cause. On the FX thread. */
@NullMarked
package dev.backlot.ui.problems;

import org.jspecify.annotations.NullMarked;
