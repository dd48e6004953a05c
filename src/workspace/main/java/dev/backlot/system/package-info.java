/** What Windows and macOS can do that Java does not reach. Internal; any thread. */
@NullMarked
package dev.backlot.system;

import org.jspecify.annotations.NullMarked;
