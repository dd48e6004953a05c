/**
 * The window: it lays out the panes, gives them menus and dialogs, and pumps the workspace.
 * Internal; FX thread only.
 */
@NullMarked
package dev.backlot.ui.shell;

import org.jspecify.annotations.NullMarked;
