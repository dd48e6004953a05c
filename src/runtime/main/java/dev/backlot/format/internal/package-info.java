/** What Backlot's own code asks of compiled data. Internal. */
@NullMarked
package dev.backlot.format.internal;

import org.jspecify.annotations.NullMarked;
