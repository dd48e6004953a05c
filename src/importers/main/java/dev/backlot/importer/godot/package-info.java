/** Godot 4's scenes, resources and import settings, from their text form. It runs in a worker. */
@NullMarked
package dev.backlot.importer.godot;

import org.jspecify.annotations.NullMarked;
