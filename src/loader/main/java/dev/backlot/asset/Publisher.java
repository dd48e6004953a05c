package dev.backlot.asset;

import dev.backlot.ipc.MonitorServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/**
 * The main thread's side of a published loader. While a monitor keeps asking, each pump passes it
 * the statuses that have changed, for a bounded time; all else is done on the monitor's own thread.
 * With none attached, it does nothing.
 */
final class Publisher implements PublishedState.Game {
  private static final long LEAST_NANOS_A_PUMP = 80_000;

  /** A game that pumps seldom can spare more each time: one part in so many. */
  private static final int SHARE_OF_TIME = 200;

  private final MainThread main;
  private final Ledger ledger;
  private final Pipeline pipeline;
  private final Changes changes;
  private final PublishedState published;
  private final MonitorServer server;
  private final Queue<AssetRecord<?>> changed = new ArrayDeque<>();
  private final Set<LoadGroup> groups = new LinkedHashSet<>();
  private List<AssetRecord<?>> unsent = new ArrayList<>();
  private long lastPassed;
  private boolean passing;

  Publisher(
      String title,
      Assets assets,
      MainThread main,
      Ledger ledger,
      Pipeline pipeline,
      Changes changes) {

    this.main = main;
    this.ledger = ledger;
    this.pipeline = pipeline;
    this.changes = changes;
    published = new PublishedState(assets, this, main.clock);
    try {
      server = new MonitorServer(title, published, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void attend() {
    if (changes.monitor == null) {
      changes.monitor = this::note;
      unsent = new ArrayList<>(ledger.listed());
      Collections.reverse(unsent);
      lastPassed = System.nanoTime();
    }
    if (!passing) {
      pass();
    }
    groups.removeIf(LoadGroup::isEmpty);
    published.putState(List.copyOf(groups), unsent.isEmpty());
  }

  @Override
  public void cancel(AssetId<?> id) {
    Optional.ofNullable(ledger.find(id)).ifPresent(pipeline::cancel);
  }

  private void note(AssetRecord<?> entry) {
    if (!entry.awaitingMonitor) {
      entry.awaitingMonitor = true;
      changed.add(entry);
      passSoon();
    }
  }

  private void passSoon() {
    if (!passing) {
      passing = true;
      main.errands.add(this::pass);
      main.wake();
    }
  }

  private void pass() {
    passing = false;
    if (published.dropIfAbandoned()) {
      changes.monitor = null;
      changed.forEach(entry -> entry.awaitingMonitor = false);
      changed.clear();
      unsent.clear();
      groups.clear();
      return;
    }
    long now = System.nanoTime();
    long deadline = now + Math.max(LEAST_NANOS_A_PUMP, (now - lastPassed) / SHARE_OF_TIME);
    lastPassed = now;
    while (!(unsent.isEmpty() && changed.isEmpty())) {
      if (unsent.isEmpty()) {
        changed.element().awaitingMonitor = false;
      }
      send(unsent.isEmpty() ? changed.remove() : unsent.remove(unsent.size() - 1));
      if (System.nanoTime() - deadline > 0) {
        passSoon();
        return;
      }
    }
  }

  private void send(AssetRecord<?> entry) {
    AssetStatus status = ledger.find(entry.id) == entry ? entry.status() : null;
    if (status != null) {
      for (Holder holder : status.holders()) {
        if (holder instanceof Holder.Group member) {
          groups.add(member.group());
        }
      }
    }
    published.put(entry, status);
  }

  void close() {
    changes.monitor = null;
    try {
      server.close();
    } catch (IOException e) {
      main.warn("The monitor's socket could not be closed: " + e.getMessage());
    }
  }
}
