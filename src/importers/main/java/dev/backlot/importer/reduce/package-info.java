/**
 * Changes to a finished model, for the compiler and for an export: fewer triangles, levels of
 * detail, scale and pivot. Any thread.
 */
@NullMarked
package dev.backlot.importer.reduce;

import org.jspecify.annotations.NullMarked;
