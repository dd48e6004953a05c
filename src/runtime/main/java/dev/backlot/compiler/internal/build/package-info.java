/** Manifests, and a build's output folder with its records. Internal; on the build's threads. */
@NullMarked
package dev.backlot.compiler.internal.build;

import org.jspecify.annotations.NullMarked;
