/** An example plug-in, built as a jar of its own. It compiles on a worker's main thread. */
@NullMarked
package dev.backlot.example.shader;

import org.jspecify.annotations.NullMarked;
