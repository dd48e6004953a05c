package dev.backlot.workspace.monitor;

import dev.backlot.asset.AssetStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The loaded memory as a treemap: an area for each set of holders, and in it a cell for each asset.
 * Every asset is counted once.
 */
public record MemoryMap(List<Area> areas) {
  public static final MemoryMap EMPTY = new MemoryMap(List.of());
  public static final double TITLE_HEIGHT = 17;

  /** A rectangle. */
  public record Box(double x, double y, double width, double height) {
    public boolean contains(double atX, double atY) {
      return atX >= x && atX < x + width && atY >= y && atY < y + height;
    }
  }

  /**
   * One asset.
   *
   * @param shared whether several other assets hold it
   */
  public record Cell(AssetStatus status, boolean shared, Box box) {}

  /** What exactly these groups or other holders keep loaded. */
  public record Area(Set<String> holders, long bytes, Box box, List<Cell> cells) {
    public boolean hasRoomForTitle() {
      return hasRoomForTitle(box);
    }

    private static boolean hasRoomForTitle(Box box) {
      return box.height > 2 * TITLE_HEIGHT && box.width > 2 * TITLE_HEIGHT;
    }
  }

  public static MemoryMap of(Holdings holdings, double width, double height) {
    Map<Set<String>, List<AssetStatus>> held =
        holdings.all().stream()
            .filter(status -> status.bytes() > 0)
            .sorted(Comparator.comparingLong(AssetStatus::bytes).reversed())
            .collect(
                Collectors.groupingBy(
                    status -> holdings.rootHolders(status.id()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<Map.Entry<Set<String>, List<AssetStatus>>> sets =
        held.entrySet().stream()
            .sorted(Comparator.comparingLong(set -> -bytes(set.getValue())))
            .toList();
    List<Box> boxes =
        divide(
            sets.stream().mapToLong(set -> bytes(set.getValue())).toArray(),
            new Box(0, 0, width, height));
    return new MemoryMap(
        IntStream.range(0, sets.size())
            .mapToObj(i -> area(sets.get(i).getKey(), sets.get(i).getValue(), boxes.get(i)))
            .toList());
  }

  private static long bytes(List<AssetStatus> assets) {
    return assets.stream().mapToLong(AssetStatus::bytes).sum();
  }

  private static Area area(Set<String> holders, List<AssetStatus> assets, Box box) {
    double title = Area.hasRoomForTitle(box) ? TITLE_HEIGHT : 0;
    List<Box> boxes =
        divide(
            assets.stream().mapToLong(AssetStatus::bytes).toArray(),
            new Box(box.x, box.y + title, box.width, box.height - title));
    return new Area(
        holders,
        bytes(assets),
        box,
        IntStream.range(0, assets.size())
            .mapToObj(
                i ->
                    new Cell(
                        assets.get(i), Holdings.parents(assets.get(i)).size() > 1, boxes.get(i)))
            .toList());
  }

  /**
   * Squarifies (Bruls, Huizing and van Wijk): a row along the shorter side grows while that makes
   * its cells squarer. Sizes come largest first.
   */
  private static List<Box> divide(long[] sizes, Box whole) {
    List<Box> boxes = new ArrayList<>();
    double scale = whole.width * whole.height / LongStream.of(sizes).sum();
    Box room = whole;
    for (int first = 0, end; first < sizes.length; first = end) {
      boolean column = room.width >= room.height;
      double side = Math.max(1e-9, column ? room.height : room.width);
      double sum = 0;
      double worst = Double.POSITIVE_INFINITY;
      for (end = first; end < sizes.length; end++) {
        double thickness = (sum + sizes[end]) * scale / side;
        double ratio =
            Math.max(
                sizes[first] * scale / thickness / thickness,
                thickness * thickness / (sizes[end] * scale));
        if (ratio > worst) {
          break;
        }
        worst = ratio;
        sum += sizes[end];
      }
      double thickness = sum * scale / side;
      double along = 0;
      for (int i = first; i < end; i++) {
        double length = side * sizes[i] / sum;
        boxes.add(
            column
                ? new Box(room.x, room.y + along, thickness, length)
                : new Box(room.x + along, room.y, length, thickness));
        along += length;
      }
      room =
          column
              ? new Box(room.x + thickness, room.y, room.width - thickness, room.height)
              : new Box(room.x, room.y + thickness, room.width, room.height - thickness);
    }
    return boxes;
  }
}
