/** Worker processes: both ends of the pipe, and the messages between them. Internal. */
@NullMarked
package dev.backlot.compiler.internal.worker;

import org.jspecify.annotations.NullMarked;
