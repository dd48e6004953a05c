package dev.backlot.takeout.files;

import java.nio.file.Path;
import java.util.List;

/**
 * An asset to take out.
 *
 * @param file absolute
 * @param below where it should land in the destination
 */
public record Item(Path file, Path below) {
  public static List<Path> files(List<Item> items) {
    return items.stream().map(Item::file).toList();
  }
}
