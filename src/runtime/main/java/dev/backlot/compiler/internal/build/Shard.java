package dev.backlot.compiler.internal.build;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.FileStamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One of several parts of a build. Each part deals out the same work in the same way, so they need
 * not speak to each other.
 */
public final class Shard {
  /** What a job costs beyond its source's size, in bytes of source. */
  private static final long OVERHEAD = 16 << 10;

  private final int index;
  private final int count;
  private final Map<String, Integer> owners = new HashMap<>();

  /** Takes an index from 1. */
  public Shard(int index, int count) {
    if (index < 1 || index > count) {
      throw new IllegalArgumentException("A shard is I/N, with I from 1 to N: 2/4.");
    }
    this.index = index - 1;
    this.count = count;
  }

  private record Work(String output, boolean texture, long weight) {}

  /** Gives each source, the largest first, to the part that has least of its kind so far. */
  public void deal(Collection<Target> targets) {
    if (count == 1) {
      return;
    }
    List<Work> work = new ArrayList<>();
    for (Target target : targets) {
      work.add(
          new Work(
              nameOf(target),
              target.isTexture(),
              OVERHEAD + FileStamp.of(target.source()).bytes()));
    }
    work.sort(Comparator.comparingLong(Work::weight).reversed().thenComparing(Work::output));
    int hands = Math.min(count, work.size());
    long[][] loads = new long[2][hands];
    for (Work next : work) {
      long[] load = loads[next.texture() ? 1 : 0];
      // The kinds go round in opposite ways, so that no part has the largest of both.
      int least = next.texture() ? hands - 1 : 0;
      for (int part = 0; part < hands; part++) {
        least = load[part] < load[least] ? part : least;
      }
      load[least] += next.weight();
      owners.put(next.output(), least);
    }
  }

  /** What only a link brings in is written by every part that has such a link. */
  public boolean owns(Target target) {
    return count == 1 || index == owners.getOrDefault(nameOf(target), index);
  }

  public boolean isFirst() {
    return index == 0;
  }

  private static String nameOf(Target target) {
    return CaseFold.of(Disk.slashed(target.output()));
  }
}
