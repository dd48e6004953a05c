package dev.backlot.catalog.scan;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.problems.Problem;
import java.util.List;

/**
 * What a scan has found so far.
 *
 * @param entries by folder, then by name
 * @param away whether the root is not there, as when its drive is unplugged
 */
public record Contents(
    List<CatalogEntry> entries,
    FolderTree tree,
    List<Problem> unreadable,
    boolean scanning,
    boolean away) {}
