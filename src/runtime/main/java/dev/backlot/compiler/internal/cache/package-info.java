/**
 * The cache's folder, and the compiled sources in it. Internal; any thread, and several processes.
 */
@NullMarked
package dev.backlot.compiler.internal.cache;

import org.jspecify.annotations.NullMarked;
