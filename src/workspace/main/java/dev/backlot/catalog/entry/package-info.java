/**
 * One listed asset, and how assets are named, ordered and measured. Internal; read on any thread.
 */
@NullMarked
package dev.backlot.catalog.entry;

import org.jspecify.annotations.NullMarked;
