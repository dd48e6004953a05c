/** The middle part of the USD reader: layers, composed to a stage of prims. Runs in a worker. */
@NullMarked
package dev.backlot.importer.usd.stage;

import org.jspecify.annotations.NullMarked;
