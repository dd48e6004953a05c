/**
 * The loader core: ids, handles, the queue, groups and the pump. It knows no file format and needs
 * only the JDK. Start at {@link dev.backlot.asset.Assets}.
 *
 * <p>Public API. Two rules carry the design: only the main thread changes an asset's state, and no
 * worker ever waits for another asset. A worker claims an attempt from the queue, runs the loader's
 * read with no lock held, and posts the attempt to the main thread's inbox whenever it has news.
 * Everything else (counts, dependencies, values, callbacks) belongs to the main thread and takes no
 * lock. An attempt that nobody wants any more is never revived: its result is dropped, and a later
 * request starts another.
 */
@NullMarked
package dev.backlot.asset;

import org.jspecify.annotations.NullMarked;
