/**
 * The cache that a studio shares, on a server that the user has named. Internal; any thread. This
 * is all of Backlot that uses the network.
 */
@NullMarked
package dev.backlot.compiler.internal.remote;

import org.jspecify.annotations.NullMarked;
