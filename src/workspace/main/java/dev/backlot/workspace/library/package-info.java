/**
 * The roots, the folder that is open and the user's marks, as places to browse. Internal; main
 * thread.
 */
@NullMarked
package dev.backlot.workspace.library;

import org.jspecify.annotations.NullMarked;
