/**
 * How Backlot's processes reach one another: private sockets, and the monitor's messages. Not part
 * of the API. Each connection belongs to one thread.
 */
@NullMarked
package dev.backlot.ipc;

import org.jspecify.annotations.NullMarked;
