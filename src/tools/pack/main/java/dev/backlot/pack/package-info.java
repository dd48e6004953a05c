/**
 * What {@code scripts/package SYSTEM} runs. It needs nothing but a JDK and Maven, on any system.
 */
@NullMarked
package dev.backlot.pack;

import org.jspecify.annotations.NullMarked;
