package dev.backlot.ui.details;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A line that names another file.
 *
 * @param target the asset that a click selects, if there is one
 * @param broken whether the remark tells of a fault
 */
record Link(String text, @Nullable Path target, String remark, boolean broken) {}
