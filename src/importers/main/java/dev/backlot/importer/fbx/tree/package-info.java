/** The lowest layer of the FBX reader: bytes, binary or text, to a tree of elements. */
@NullMarked
package dev.backlot.importer.fbx.tree;

import org.jspecify.annotations.NullMarked;
