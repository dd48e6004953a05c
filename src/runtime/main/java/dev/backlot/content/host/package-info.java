/** What the window shares with the content loaders. No part of the public API. */
@NullMarked
package dev.backlot.content.host;

import org.jspecify.annotations.NullMarked;
