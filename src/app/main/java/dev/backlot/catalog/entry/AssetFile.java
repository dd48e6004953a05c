package dev.backlot.catalog.entry;

import dev.backlot.catalog.facts.AssetKind;
import java.nio.file.Path;

/**
 * A model or texture as the file system describes it.
 *
 * @param modified in milliseconds since the epoch
 */
public record AssetFile(Path path, AssetKind kind, long bytes, long modified) {}
