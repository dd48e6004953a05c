/**
 * What is in an asset's file, learnt from the compiler and kept in the cache. Internal; any thread.
 */
@NullMarked
package dev.backlot.catalog.facts;

import org.jspecify.annotations.NullMarked;
