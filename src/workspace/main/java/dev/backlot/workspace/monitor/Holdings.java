package dev.backlot.workspace.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Holder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who holds what, at one moment. Immutable, so it may be made and asked on any thread. */
public final class Holdings {
  public static final Holdings NONE = new Holdings(List.of());

  private final Map<AssetId<?>, AssetStatus> statuses = new LinkedHashMap<>();
  private final Map<AssetId<?>, List<AssetId<?>>> dependencies = new HashMap<>();

  public Holdings(List<AssetStatus> all) {
    for (AssetStatus status : all) {
      statuses.put(status.id(), status);
      parents(status)
          .forEach(
              parent ->
                  dependencies.computeIfAbsent(parent, key -> new ArrayList<>()).add(status.id()));
    }
  }

  /** Returns the other assets that hold one. */
  public static List<AssetId<?>> parents(AssetStatus status) {
    List<AssetId<?>> parents = new ArrayList<>();
    for (Holder holder : status.holders()) {
      if (holder instanceof Holder.Asset parent) {
        parents.add(parent.id());
      }
    }
    return parents;
  }

  /** Returns every status, the oldest asset's first. */
  public Collection<AssetStatus> all() {
    return Collections.unmodifiableCollection(statuses.values());
  }

  public Optional<AssetStatus> of(AssetId<?> id) {
    return Optional.ofNullable(statuses.get(id));
  }

  /** Returns the other assets that keep these loaded, directly or through others. */
  public List<AssetId<?>> dependants(Collection<AssetId<?>> ids) {
    Set<AssetId<?>> seen = new HashSet<>(ids);
    List<AssetId<?>> found = new ArrayList<>();
    for (Deque<AssetId<?>> open = new ArrayDeque<>(ids); !open.isEmpty(); ) {
      for (AssetId<?> parent : of(open.remove()).map(Holdings::parents).orElse(List.of())) {
        if (seen.add(parent)) {
          found.add(parent);
          open.add(parent);
        }
      }
    }
    return found;
  }

  /**
   * Names the groups and other holders that keep an asset loaded, directly or through other assets.
   */
  public SortedSet<String> rootHolders(AssetId<?> id) {
    return Stream.concat(Stream.of(id), dependants(List.of(id)).stream())
        .flatMap(each -> of(each).stream())
        .flatMap(status -> status.holders().stream())
        .filter(holder -> !(holder instanceof Holder.Asset))
        .map(Statuses::holder)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Returns what would be freed if all but other assets released these. */
  public Set<AssetId<?>> freedByUnloading(Collection<AssetId<?>> ids) {
    Set<AssetId<?>> chosen = Set.copyOf(ids);
    return freed(chosen, (id, holder) -> chosen.contains(id));
  }

  /** Returns what would be freed if these {@linkplain #rootHolders holders} released everything. */
  public Set<AssetId<?>> freedWithout(Set<String> holders) {
    return freed(statuses.keySet(), (id, holder) -> holders.contains(Statuses.holder(holder)));
  }

  public long bytes(Collection<AssetId<?>> ids) {
    return ids.stream().flatMap(id -> of(id).stream()).mapToLong(AssetStatus::bytes).sum();
  }

  private Set<AssetId<?>> freed(Set<AssetId<?>> first, BiPredicate<AssetId<?>, Holder> releases) {
    Set<AssetId<?>> freed = new HashSet<>();
    for (Set<AssetId<?>> due = first; !due.isEmpty(); ) {
      Set<AssetId<?>> next = new HashSet<>();
      for (AssetId<?> id : due) {
        AssetStatus status = statuses.get(id);
        if (status != null
            && status.holders().stream()
                .allMatch(
                    holder ->
                        holder instanceof Holder.Asset parent
                            ? freed.contains(parent.id())
                            : releases.test(id, holder))
            && freed.add(id)) {
          next.addAll(dependencies.getOrDefault(id, List.of()));
        }
      }
      due = next;
    }
    return freed;
  }
}
