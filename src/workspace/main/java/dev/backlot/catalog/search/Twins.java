package dev.backlot.catalog.search;

import dev.backlot.catalog.appearance.Appearance;
import dev.backlot.catalog.appearance.PicturePrint;
import dev.backlot.catalog.appearance.ShapePrint;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.ContentDigest;
import dev.backlot.catalog.entry.Formats;
import dev.backlot.catalog.facts.Facts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The assets that are the same mesh or picture as another, in other bytes. Only likely pairs are
 * compared. Immutable.
 */
public final class Twins {
  public static final Twins NONE = among(List.of());

  /**
   * The most others that one asset is compared with in one bucket, and the most twins that it
   * names.
   */
  private static final int MOST = 64;

  private final Map<CatalogEntry, Group> groups = new HashMap<>();

  /** Assets that look the same as the first of them. */
  private static final class Group {
    final Appearance appearance;
    final List<CatalogEntry> members = new ArrayList<>();

    /** Some of the members, with other bytes each. */
    List<CatalogEntry> distinct = List.of();

    Group(Appearance appearance) {
      this.appearance = appearance;
    }
  }

  private record Shape(CatalogEntry entry, ShapePrint print) {}

  private Twins() {}

  /** Call once their digests are known. */
  public static Twins among(Collection<CatalogEntry> entries) {
    List<Group> all = new ArrayList<>();
    List<Shape> shapes = new ArrayList<>();
    Map<Integer, List<Group>> buckets = new HashMap<>();
    for (CatalogEntry entry : entries) {
      Appearance appearance = entry.appearance().orElse(new Appearance.Unknown());
      if (appearance instanceof PicturePrint picture) {
        join(
            entry,
            picture,
            IntStream.range(0, PicturePrint.BUCKETS)
                .mapToObj(
                    number ->
                        buckets.computeIfAbsent(picture.bucket(number), key -> new ArrayList<>()))
                .toList(),
            all);
      } else if (appearance instanceof ShapePrint shape
          && entry.facts().orElse(null) instanceof Facts.OfModel model
          && model.contents().isGeometry()) {
        shapes.add(new Shape(entry, shape));
      }
    }
    // In the order of their keys, twins are among the last few of their bucket.
    shapes.sort(Comparator.comparingDouble(shape -> shape.print.moments().key()));
    Map<Integer, List<Group>> bySize = new HashMap<>();
    for (Shape shape : shapes) {
      join(
          shape.entry,
          shape.print,
          shape
              .print
              .moments()
              .buckets()
              .mapToObj(size -> bySize.computeIfAbsent(size, key -> new ArrayList<>()))
              .toList(),
          all);
    }
    Twins twins = new Twins();
    for (Group group : all) {
      if (group.members.size() > 1) {
        Set<Object> seen = new HashSet<>();
        group.distinct =
            group.members.stream().filter(member -> seen.add(bytesOf(member))).limit(MOST).toList();
        group.members.stream()
            .filter(member -> group.distinct.stream().anyMatch(other -> areTwins(member, other)))
            .forEach(member -> twins.groups.put(member, group));
      }
    }
    return twins;
  }

  private static void join(
      CatalogEntry entry, Appearance appearance, List<List<Group>> buckets, List<Group> all) {
    for (List<Group> bucket : buckets) {
      for (int i = bucket.size() - 1; i >= Math.max(0, bucket.size() - MOST); i--) {
        if (bucket.get(i).appearance.isTwinOf(appearance)) {
          bucket.get(i).members.add(entry);
          return;
        }
      }
    }
    Group group = new Group(appearance);
    group.members.add(entry);
    all.add(group);
    buckets.forEach(bucket -> bucket.add(group));
  }

  private static Object bytesOf(CatalogEntry entry) {
    ContentDigest digest = entry.digest();
    return digest == null ? entry.path() : digest.value();
  }

  /** A prefab is no twin of the model that it shows. */
  private static boolean areTwins(CatalogEntry one, CatalogEntry other) {
    return !bytesOf(one).equals(bytesOf(other))
        && !Formats.areOneModel(one, other)
        && !uses(one, other)
        && !uses(other, one);
  }

  private static boolean uses(CatalogEntry user, CatalogEntry used) {
    return user.facts().map(Facts::references).orElse(List.of()).stream()
        .anyMatch(reference -> used.path().equals(reference.found()));
  }

  public boolean has(CatalogEntry entry) {
    return groups.containsKey(entry);
  }

  public List<CatalogEntry> of(CatalogEntry entry) {
    Group group = groups.get(entry);
    return group == null
        ? List.of()
        : group.distinct.stream().filter(other -> areTwins(entry, other)).toList();
  }

  /** Moves each asset up to its first twin. */
  List<CatalogEntry> sideBySide(List<CatalogEntry> entries) {
    return entries.stream()
        .collect(
            Collectors.groupingBy(
                entry -> Objects.<Object>requireNonNullElse(groups.get(entry), entry),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}
