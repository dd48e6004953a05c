/**
 * What Backlot's own window and commands need of the compiler. It is no API. Safe for any thread.
 */
@NullMarked
package dev.backlot.compiler.host;

import org.jspecify.annotations.NullMarked;
