/**
 * The built-in plug-ins (docs/formats.md).
 *
 * <p>Internal, and reached only through {@link java.util.ServiceLoader}. A plug-in describes itself
 * on any thread without loading a decoder; it compiles on the main thread of a worker process.
 */
@NullMarked
package dev.backlot.importer;

import org.jspecify.annotations.NullMarked;
