/** Runs Blender. The script that it runs is {@code export.py}, among the resources. */
@NullMarked
package dev.backlot.importer.blender;

import org.jspecify.annotations.NullMarked;
