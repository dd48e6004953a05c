/**
 * What the compiler, the importers and the application each need once: files, digests, threads.
 *
 * <p>Internal, and not exported by the module. Safe for any thread.
 */
@NullMarked
package dev.backlot.base;

import org.jspecify.annotations.NullMarked;
