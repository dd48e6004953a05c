/**
 * The middle layer of the FBX reader: the tree to connected objects, the same for every version.
 */
@NullMarked
package dev.backlot.importer.fbx.objects;

import org.jspecify.annotations.NullMarked;
