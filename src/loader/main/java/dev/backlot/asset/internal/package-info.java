/**
 * What a published loader and Backlot's monitor say to each other. It is exported only because JMX
 * must reflect on it, and is no part of the API.
 */
@NullMarked
package dev.backlot.asset.internal;

import org.jspecify.annotations.NullMarked;
