package dev.backlot.asset;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * How far a group has come, by bytes. The first question starts a load that estimates the sizes,
 * and until that ends all members weigh the same. Whatever turns up beyond the estimate counts as
 * average, and slows the bar where it would otherwise make it fall.
 */
final class ByteProgress {
  /** An empty file takes some time too. */
  private static final long LEAST_BYTES = 4096;

  private final Ledger ledger;
  private final Pipeline pipeline;
  private final Handle<Map<AssetId<?>, Long>> estimate;
  private final Set<AssetId<?>> seen = new HashSet<>();
  private final Map<AssetId<?>, Long> remaining = new HashMap<>();
  private long average = LEAST_BYTES;
  private long total;
  private long ended;
  private double counted;
  private double progress;

  ByteProgress(Ledger ledger, Pipeline pipeline, List<AssetId<?>> members, Priority priority) {
    this.ledger = ledger;
    this.pipeline = pipeline;
    AssetType<Map<AssetId<?>, Long>> type =
        new AssetType<>(
            "sizes",
            context -> {
              Map<AssetId<?>, Long> sizes = new HashMap<>();
              for (int i = 0; i < members.size() && !context.isCancelled(); i++) {
                sizes.putAll(estimate(members.get(i)));
              }
              return () -> sizes;
            });
    type.hidden = true;
    members.forEach(member -> expect(member, average));
    progress = (seen.size() - remaining.size()) / (seen.size() + 1.0);
    estimate = ledger.request(type.named("sizes"), new Holder.Named("progress"), priority);
    pipeline.moveToFront(estimate.entry);
    estimate.await(result -> weigh(result.value().orElse(Map.of())));
  }

  private static <T> Map<AssetId<?>, Long> estimate(AssetId<T> id) {
    try {
      return id.type().loader.estimate(id);
    } catch (Exception e) {
      // Its load will say why.
      return Map.of();
    }
  }

  /** Spreads what is left of the bar over what is left of the work. */
  private void weigh(Map<AssetId<?>, Long> sizes) {
    // What has ended meanwhile counts by the old weights.
    var unused = progress();
    List<AssetId<?>> left = List.copyOf(remaining.keySet());
    left.forEach(seen::remove);
    remaining.clear();
    total = 0;
    ended = 0;
    counted = 0;
    average = (long) sizes.values().stream().mapToLong(Long::longValue).average().orElse(0);
    sizes.forEach(this::expect);
    left.forEach(id -> expect(id, average));
    close();
  }

  private void expect(AssetId<?> id, long bytes) {
    AssetRecord<?> entry = ledger.find(id);
    if (seen.add(id) && (entry == null || !entry.settled())) {
      remaining.put(id, Math.max(LEAST_BYTES, bytes));
      total += Math.max(LEAST_BYTES, bytes);
    }
  }

  /** Takes note of an asset that the group holds, directly or through others. */
  void note(AssetRecord<?> entry) {
    expect(entry.id, average);
    if (entry.settled()) {
      ended += Objects.requireNonNullElse(remaining.remove(entry.id), 0L);
    }
  }

  void forget(AssetId<?> id) {
    seen.add(id);
    total -= Objects.requireNonNullElse(remaining.remove(id), 0L);
  }

  double progress() {
    double done = ended;
    for (Attempt<?> attempt : pipeline.started()) {
      Long bytes = remaining.get(attempt.id());
      if (bytes != null) {
        done += bytes * attempt.shareOfBytes();
        attempt.entry.held().forEach(held -> note(held.entry));
      }
    }
    if (done > counted) {
      // The least that is always left keeps the bar short of its end until the group is done.
      progress += (1 - progress) * (done - counted) / (total + LEAST_BYTES - counted);
      counted = done;
    }
    return progress;
  }

  void close() {
    estimate.close();
  }
}
