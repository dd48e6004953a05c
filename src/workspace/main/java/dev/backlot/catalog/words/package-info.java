/**
 * The words of assets' names, folders and marks, and how a typed word relates to each. Internal;
 * any thread.
 */
@NullMarked
package dev.backlot.catalog.words;

import org.jspecify.annotations.NullMarked;
