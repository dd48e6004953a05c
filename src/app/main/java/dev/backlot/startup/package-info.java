/**
 * All the code whose only job is a quicker start. The product is right without it, and each trick
 * is worth at least a twentieth of a launch (docs/performance.md). Internal; FX thread only.
 */
@NullMarked
package dev.backlot.startup;

import org.jspecify.annotations.NullMarked;
