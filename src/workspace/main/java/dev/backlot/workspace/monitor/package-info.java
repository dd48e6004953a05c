/**
 * The monitor's source: statuses, the recent past, and the memory budget. Internal; main thread.
 */
@NullMarked
package dev.backlot.workspace.monitor;

import org.jspecify.annotations.NullMarked;
