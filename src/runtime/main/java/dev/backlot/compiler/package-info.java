/**
 * The resource compiler: plug-ins, the worker processes that run them, the cache and manifests.
 *
 * <p>The plug-in interface and {@code ResourceCompiler} are public API. The compiler may be called
 * from any thread; a plug-in compiles on the main thread of a worker process.
 */
@NullMarked
package dev.backlot.compiler;

import org.jspecify.annotations.NullMarked;
