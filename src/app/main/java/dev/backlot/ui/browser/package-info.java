/** The grid and the table of a folder's assets, with search and selection. Internal; FX thread. */
@NullMarked
package dev.backlot.ui.browser;

import org.jspecify.annotations.NullMarked;
