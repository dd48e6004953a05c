/** Keeps the list of assets and their facts true to the disk. Internal; on threads of its own. */
@NullMarked
package dev.backlot.catalog.scan;

import org.jspecify.annotations.NullMarked;
