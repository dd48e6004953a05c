/**
 * The commands (docs/commands.md). The command line is public API; these classes are internal. A
 * command runs on the main thread, and hands its assets to threads that end with it.
 */
@NullMarked
package dev.backlot.cli;

import org.jspecify.annotations.NullMarked;
