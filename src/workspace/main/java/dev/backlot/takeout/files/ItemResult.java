package dev.backlot.takeout.files;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of one asset.
 *
 * @param written where it now is; null if it is not
 * @param failure what went wrong; null if nothing did
 * @param inTheWay whether that was only a file that the user has not agreed to replace
 */
public record ItemResult(
    Item item,
    @Nullable Path written,
    List<String> warnings,
    @Nullable String failure,
    boolean inTheWay) {
  public static ItemResult failed(Item item, IOException cause) {
    return new ItemResult(
        item, null, List.of(), Disk.explain(cause), cause instanceof Destination.InTheWay);
  }
}
