/** The lowest part of the USD reader: bytes, as text or crate, to a layer. Runs in a worker. */
@NullMarked
package dev.backlot.importer.usd.layer;

import org.jspecify.annotations.NullMarked;
