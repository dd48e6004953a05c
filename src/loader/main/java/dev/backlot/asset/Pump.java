package dev.backlot.asset;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Orders the main thread's steps, within a budget or, at the close, to the end. */
final class Pump {

  private final MainThread main;
  private final Workers workers;
  private final Ledger ledger;
  private final Pipeline pipeline;
  private final Changes changes;
  private boolean pumping;
  private boolean stepped;
  private long start;
  private long budget;

  Pump(MainThread main, Workers workers, Ledger ledger, Pipeline pipeline, Changes changes) {
    this.main = main;
    this.workers = workers;
    this.ledger = ledger;
    this.pipeline = pipeline;
    this.changes = changes;
  }

  boolean run(long budgetNanos) {
    if (pumping) {
      throw new IllegalStateException("A callback may not call pump.");
    }
    pumping = true;
    main.setAwake(true);
    start = main.clock.getAsLong();
    budget = budgetNanos;
    stepped = false;
    ledger.beginFrame();
    try {
      main.runErrands();
      free(); // What an earlier pump had no time for goes first, or slow finishes would starve it.
      callBack();
      boolean more = true;
      while (more) {
        absorbNews();
        more = finish();
        pipeline.makeRoom();
        callBack();
        more = (readForLackOfWorkers() || more) && hasTime();
      }
      tellListeners();
    } finally {
      pumping = false;
    }
    if (main.closed) {
      return false;
    }
    main.setAwake(false);
    boolean due = isDue();
    if (due) {
      main.wake();
    }
    return due;
  }

  void close() {
    main.closed = true;
    main.setAwake(true);
    workers.setCount(0);
    List.copyOf(ledger.entries()).forEach(ledger::drop);
    workers.stopAndJoin();
    budget = Long.MAX_VALUE;
    ledger.endDeferral();
    absorbNews();
    pipeline.staged.clear();
    callBack();
    List<Handle<?>> leaked = new ArrayList<>();
    for (AssetRecord<?> entry : ledger.listed()) {
      for (Handle<?> handle : entry.handles) {
        if (handle.link == null) {
          leaked.add(handle);
        }
      }
    }
    if (!leaked.isEmpty()) {
      main.warn(describe(leaked));
    }
    leaked.forEach(Handle::cancel);
    while (isDue()) {
      free();
      callBack();
      tellListeners();
    }
  }

  private boolean isDue() {
    ledger.endTurnovers();
    return !ledger.dropped.isEmpty()
        || !ledger.unheld.isEmpty()
        || (!main.closed && !main.errands.isEmpty())
        || !main.inbox.isEmpty()
        || !pipeline.staged.isEmpty()
        || !main.callbacks.isEmpty()
        || changes.size() > 0
        || workers.nextForPump() != null;
  }

  private boolean hasTime() {
    return main.clock.getAsLong() - start < budget;
  }

  /** The first step is always allowed, so that any budget makes progress. */
  private boolean mayStep() {
    boolean allowed = !stepped || hasTime();
    stepped = true;
    return allowed;
  }

  private void free() {
    ledger.endTurnovers();
    while (!(ledger.dropped.isEmpty() && ledger.unheld.isEmpty()) && mayStep()) {
      if (ledger.dropped.isEmpty()) {
        ledger.freeIfUnheld(ledger.unheld.remove());
      } else {
        pipeline.cleanUp(ledger.dropped.remove());
      }
    }
  }

  /** Takes only the news that is there now, because a read that reports often never runs dry. */
  private void absorbNews() {
    int count = main.inbox.size();
    for (int i = 0; i < count && (i == 0 || hasTime()); i++) {
      pipeline.absorbNews(main.inbox.remove());
    }
  }

  private boolean finish() {
    boolean any = false;
    while (!pipeline.staged.isEmpty() && mayStep()) {
      Attempt<?> next = pipeline.staged.remove();
      if (pipeline.finish(next)) {
        pipeline.staged.addFirst(next);
      }
      any = true;
    }
    return any;
  }

  private void callBack() {
    while (!main.callbacks.isEmpty() && mayStep()) {
      main.guard("A callback", "a load", main.callbacks.remove());
    }
  }

  private boolean readForLackOfWorkers() {
    Attempt<?> next = workers.nextForPump();
    return next != null && mayStep() && pipeline.takeOver(next);
  }

  /** One batch goes out whatever the budget, so that a monitor keeps up with a long load. */
  private void tellListeners() {
    int left = changes.size();
    for (boolean first = true; left > 0 && changes.size() > 0 && (first || hasTime()); ) {
      left -= changes.deliverBatch();
      first = false;
    }
  }

  private static String describe(List<Handle<?>> leaked) {
    Map<String, List<AssetId<?>>> byHolder = new LinkedHashMap<>();
    for (Handle<?> handle : leaked) {
      String holder =
          "\""
              + handle.holder().name()
              + "\""
              + (handle.takenAt == null ? "" : ", taken at " + handle.takenAt + ",");
      byHolder.computeIfAbsent(holder, name -> new ArrayList<>()).add(handle.id());
    }
    StringJoiner text = new StringJoiner("; ", "Handles were never closed: ", ".");
    byHolder.forEach((holder, ids) -> text.add(holder + " holds " + ids));
    return text.toString();
  }
}
