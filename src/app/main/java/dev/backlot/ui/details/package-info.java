/** What is in the selected asset, what it uses and what uses it. Internal; FX thread only. */
@NullMarked
package dev.backlot.ui.details;

import org.jspecify.annotations.NullMarked;
