/** Reads FBX: this package turns its objects into our scene. Runs in a worker. */
@NullMarked
package dev.backlot.importer.fbx;

import org.jspecify.annotations.NullMarked;
