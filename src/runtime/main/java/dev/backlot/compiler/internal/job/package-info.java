/**
 * One run of a plug-in, for the cache or for a build. Internal; on the thread that asked for it.
 */
@NullMarked
package dev.backlot.compiler.internal.job;

import org.jspecify.annotations.NullMarked;
