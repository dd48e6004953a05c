/** Many assets on one page, as HTML or as a picture. Internal; on the caller's thread. */
@NullMarked
package dev.backlot.takeout.sheet;

import org.jspecify.annotations.NullMarked;
