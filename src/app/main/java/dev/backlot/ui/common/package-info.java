/** What the panes share: wording of numbers, small controls and menus. Internal; FX thread only. */
@NullMarked
package dev.backlot.ui.common;

import org.jspecify.annotations.NullMarked;
