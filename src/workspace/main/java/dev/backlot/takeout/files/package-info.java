/** What is taken out, where it may be written, and how that went. Internal; any thread. */
@NullMarked
package dev.backlot.takeout.files;

import org.jspecify.annotations.NullMarked;
