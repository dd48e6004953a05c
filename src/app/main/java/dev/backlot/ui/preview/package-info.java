/**
 * The preview pane: models and textures, with the controls to inspect them.
 *
 * <p>Internal. Everything here runs on the FX thread, which hands scenes to the renderer and never
 * reads an asset's buffers or waits for a frame.
 */
@NullMarked
package dev.backlot.ui.preview;

import org.jspecify.annotations.NullMarked;
