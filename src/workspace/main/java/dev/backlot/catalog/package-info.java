/**
 * What a folder holds: its files, their facts, who uses what, and searches over them.
 *
 * <p>Internal. Scanning, watching and indexing each have a thread of their own; what they publish
 * may be read from any thread.
 */
@NullMarked
package dev.backlot.catalog;

import org.jspecify.annotations.NullMarked;
