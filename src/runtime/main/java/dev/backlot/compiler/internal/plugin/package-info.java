/** Finds the plug-ins, and knows what each says of itself. Internal; immutable once made. */
@NullMarked
package dev.backlot.compiler.internal.plugin;

import org.jspecify.annotations.NullMarked;
