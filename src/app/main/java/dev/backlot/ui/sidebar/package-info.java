/** The folder tree and the list of groups. Internal; FX thread only. */
@NullMarked
package dev.backlot.ui.sidebar;

import org.jspecify.annotations.NullMarked;
