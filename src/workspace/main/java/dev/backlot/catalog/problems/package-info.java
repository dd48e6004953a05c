/** What facts say when put together: who uses what, and what is wrong. Internal; any thread. */
@NullMarked
package dev.backlot.catalog.problems;

import org.jspecify.annotations.NullMarked;
