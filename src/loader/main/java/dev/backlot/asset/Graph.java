package dev.backlot.asset;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Questions about who holds whom. Nothing here recurses, so a chain may be of any length. */
final class Graph {
  private Graph() {}

  /** Returns the shortest chain of dependencies between two entries, both included; or nothing. */
  static List<AssetRecord<?>> chain(AssetRecord<?> from, AssetRecord<?> to) {
    if (from == to) {
      return List.of(to);
    }
    if (to.handles.stream().allMatch(handle -> handle.link == null)) {
      return List.of();
    }
    Map<AssetRecord<?>, AssetRecord<?>> reachedFrom = new HashMap<>();
    Queue<AssetRecord<?>> open = new ArrayDeque<>();
    open.add(from);
    while (!open.isEmpty() && !reachedFrom.containsKey(to)) {
      AssetRecord<?> entry = open.remove();
      for (Handle<?> held : entry.held()) {
        if (reachedFrom.putIfAbsent(held.entry, entry) == null) {
          open.add(held.entry);
        }
      }
    }
    List<AssetRecord<?>> chain = new ArrayList<>();
    if (reachedFrom.containsKey(to)) {
      // The graph has no cycle, so the walk back ends at the one entry that nothing reached.
      for (AssetRecord<?> entry = to; entry != null; entry = reachedFrom.get(entry)) {
        chain.add(entry);
      }
      Collections.reverse(chain);
    }
    return chain;
  }

  /** Returns an entry, and all that it holds, directly or through others. */
  static Collection<AssetRecord<?>> reach(AssetRecord<?> from) {
    if (from.held().isEmpty()) {
      return List.of(from);
    }
    Set<AssetRecord<?>> reached = new LinkedHashSet<>(List.of(from));
    for (Queue<AssetRecord<?>> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
      for (Handle<?> held : open.remove().held()) {
        if (reached.add(held.entry)) {
          open.add(held.entry);
        }
      }
    }
    return reached;
  }

  static long bytesFreedBy(Collection<? extends Handle<?>> handles) {
    Set<Handle<?>> closed = new HashSet<>();
    Map<AssetRecord<?>, Integer> lost = new HashMap<>();
    Queue<Handle<?>> closing = new ArrayDeque<>(handles);
    long bytes = 0;
    while (!closing.isEmpty()) {
      Handle<?> handle = closing.remove();
      AssetRecord<?> entry = handle.entry;
      if (handle.isOpen()
          && closed.add(handle)
          && lost.merge(entry, 1, Integer::sum) == entry.handles.size()) {
        bytes += entry.bytes;
        closing.addAll(entry.held());
      }
    }
    return bytes;
  }
}
