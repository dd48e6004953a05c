package dev.backlot.takeout.files;

import java.nio.file.Path;

/**
 * An asset to take out.
 *
 * @param file absolute
 * @param below where it should land in the destination
 */
public record Item(Path file, Path below) {}
