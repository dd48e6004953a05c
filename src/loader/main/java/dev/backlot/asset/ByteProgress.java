package dev.backlot.asset;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How far a whole group has come, by bytes. A load ahead of the members estimates what there is.
 * Whatever turns up beyond that counts as average, and slows the bar where it would otherwise make
 * it fall.
 */
final class ByteProgress {
  /** An empty file takes some time too. */
  private static final long LEAST_BYTES = 4096;

  private final Ledger ledger;
  private final Handle<Map<AssetId<?>, Long>> survey;
  private final Set<AssetId<?>> seen = new HashSet<>();
  private final Map<AssetId<?>, Long> remaining = new HashMap<>();
  private long average = LEAST_BYTES;
  private double ended;
  private double counted;
  private double progress;

  ByteProgress(Ledger ledger, String name, List<AssetId<?>> members, Priority priority) {
    this.ledger = ledger;
    AssetType<Map<AssetId<?>, Long>> type =
        new AssetType<>(
            "survey",
            context -> {
              Map<AssetId<?>, Long> sizes = new HashMap<>();
              for (int i = 0; i < members.size() && !context.isCancelled(); i++) {
                sizes.putAll(estimate(members.get(i)));
              }
              return () -> sizes;
            });
    survey = ledger.request(type.named("sizes of " + name), new Holder.Named(name), priority);
    survey.await(result -> begin(members, result.value().orElse(Map.of())));
  }

  private static <T> Map<AssetId<?>, Long> estimate(AssetId<T> id) {
    try {
      return id.type().loader.estimate(id);
    } catch (Exception itsLoadWillSayWhy) {
      return Map.of();
    }
  }

  private void begin(List<AssetId<?>> members, Map<AssetId<?>, Long> sizes) {
    average = (long) sizes.values().stream().mapToLong(Long::longValue).average().orElse(0);
    sizes.forEach(this::expect);
    members.forEach(member -> expect(member, average));
    close();
  }

  private void expect(AssetId<?> id, long bytes) {
    AssetRecord<?> entry = ledger.find(id);
    if (seen.add(id) && (entry == null || !entry.settled())) {
      remaining.put(id, Math.max(LEAST_BYTES, bytes));
    }
  }

  void forget(AssetId<?> id) {
    seen.add(id);
    remaining.remove(id);
  }

  double progress() {
    List<Handle<?>> declared = new ArrayList<>();
    double begun = 0;
    for (var all = remaining.entrySet().iterator(); all.hasNext(); ) {
      Map.Entry<AssetId<?>, Long> asset = all.next();
      AssetRecord<?> entry = ledger.find(asset.getKey());
      if (entry == null) {
        continue;
      }
      declared.addAll(entry.held());
      if (entry.settled()) {
        ended += asset.getValue();
        all.remove();
      } else if (entry.attempt != null) {
        begun += asset.getValue() * entry.attempt.shareOfBytes();
      }
    }
    declared.forEach(handle -> expect(handle.id(), average));
    double done = ended + begun;
    if (done > counted) {
      // The least that is always left keeps the bar short of its end until the group is done.
      double total =
          ended + LEAST_BYTES + remaining.values().stream().mapToLong(Long::longValue).sum();
      progress += (1 - progress) * (done - counted) / (total - counted);
      counted = done;
    }
    return progress;
  }

  void close() {
    survey.close();
  }
}
