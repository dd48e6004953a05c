/**
 * What Unity's prefabs and Godot's scenes have in common: objects that nest other files, and change
 * what is in them. It runs in a worker.
 */
@NullMarked
package dev.backlot.importer.assembly;

import org.jspecify.annotations.NullMarked;
