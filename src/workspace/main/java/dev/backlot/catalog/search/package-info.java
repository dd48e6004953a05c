/** The language of searches. Internal; any thread. */
@NullMarked
package dev.backlot.catalog.search;

import org.jspecify.annotations.NullMarked;
