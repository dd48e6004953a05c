package dev.backlot.workspace.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Holder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The queue's rows: running loads, then waiting, failed and done ones.
 *
 * @param nested those that only other assets hold. Each stands once, under the first of those.
 */
public record QueueOrder(List<AssetId<?>> rows, Set<AssetId<?>> nested) {
  public static final QueueOrder EMPTY = new QueueOrder(List.of(), Set.of());

  private enum Section {
    RUNNING,
    WAITING,
    FAILED,
    DONE;

    static Section of(AssetStatus status) {
      if (LoadStatuses.isUnderWay(status)) {
        return LoadStatuses.isRunning(status) ? RUNNING : WAITING;
      }
      return status.error().isPresent() ? FAILED : DONE;
    }
  }

  /**
   * An asset with the dependencies that stand under it. It goes by the one that is furthest from
   * done.
   */
  private static final class Family {
    final AssetStatus head;
    final List<AssetStatus> below = new ArrayList<>();
    Section section;
    long rank;

    Family(AssetStatus head) {
      this.head = head;
      section = Section.of(head);
    }
  }

  /**
   * Takes, for the loads that were moved to the front, a number of which the highest goes first.
   */
  public static QueueOrder of(Holdings holdings, Map<AssetId<?>, Integer> promoted) {
    Map<AssetId<?>, Family> families = new LinkedHashMap<>();
    for (AssetStatus status : holdings.all()) {
      AssetStatus head = headOf(status, holdings);
      Family family = families.computeIfAbsent(head.id(), id -> new Family(head));
      if (!head.id().equals(status.id())) {
        family.below.add(status);
        family.section = Collections.min(List.of(family.section, Section.of(status)));
      }
    }
    List<Family> sorted = new ArrayList<>(families.values());
    // Of those that are done, the latest come first.
    sorted.forEach(
        family ->
            family.rank =
                family.section == Section.DONE
                    ? family.head.timings().finishEnd().orElse(0)
                    : promoted.getOrDefault(family.head.id(), 0));
    sorted.sort(
        Comparator.<Family, Section>comparing(family -> family.section)
            .thenComparingLong(family -> -family.rank));
    QueueOrder order = new QueueOrder(new ArrayList<>(), new HashSet<>());
    for (Family family : sorted) {
      order.rows.add(family.head.id());
      family.below.sort(Comparator.comparing(Section::of));
      family.below.forEach(
          status -> {
            order.rows.add(status.id());
            order.nested.add(status.id());
          });
    }
    return order;
  }

  private static AssetStatus headOf(AssetStatus status, Holdings holdings) {
    Set<AssetId<?>> seen = new HashSet<>();
    AssetStatus head = status;
    while (!head.holders().isEmpty()
        && head.holders().stream().allMatch(Holder.Asset.class::isInstance)
        && seen.add(head.id())) {
      head = holdings.of(((Holder.Asset) head.holders().get(0)).id()).orElse(head);
    }
    return head;
  }
}
