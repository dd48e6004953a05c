/**
 * What an asset looks like, in a few hundred bytes: its colours, and its shape or its pattern. It
 * is measured on the CPU, so that a command needs no OpenGL. Internal; any thread.
 */
@NullMarked
package dev.backlot.catalog.appearance;

import org.jspecify.annotations.NullMarked;
