/** What the user can do with marks and with the library's places. Internal; FX thread only. */
@NullMarked
package dev.backlot.ui.marks;

import org.jspecify.annotations.NullMarked;
