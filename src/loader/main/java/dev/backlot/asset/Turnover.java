package dev.backlot.asset;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One frame's requests, and what its releases would free too soon. A model says which textures it
 * needs only when it is read, so those that the last level let go wait for that.
 */
final class Turnover {
  private final Deque<AssetRecord<?>> undeclared = new ArrayDeque<>();
  private final Set<AssetRecord<?>> followed = new HashSet<>();

  /** Assets with a count of zero, to be freed once {@link #isOver}. */
  final List<AssetRecord<?>> spared = new ArrayList<>();

  void requested(AssetRecord<?> entry) {
    undeclared.add(entry);
  }

  /** Tells whether every request, and all that it depends on, has been read or given up. */
  boolean isOver() {
    while (!undeclared.isEmpty()) {
      Attempt<?> attempt = undeclared.element().attempt;
      if (attempt != null
          && (attempt.state == AssetState.QUEUED || attempt.state == AssetState.READING)) {
        return false;
      }
      for (Handle<?> held : undeclared.remove().held()) {
        if (followed.add(held.entry)) {
          undeclared.add(held.entry);
        }
      }
    }
    return true;
  }
}
