/**
 * Ready-made model and texture loaders, with placeholders and stand-ins: what a game registers.
 * Start at {@link dev.backlot.content.Content}.
 *
 * <p>Public API. Ids may be made on any thread; loaded values belong to the loader's main thread.
 */
@NullMarked
package dev.backlot.content;

import org.jspecify.annotations.NullMarked;
