package dev.backlot.catalog.scan;

import dev.backlot.base.Threads;
import dev.backlot.catalog.appearance.Appearances;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.ContentDigest;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.MapSizes;
import dev.backlot.catalog.problems.DuplicateFinder;
import dev.backlot.catalog.problems.UnusedTextures;
import dev.backlot.catalog.references.ProjectIndex;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Fills in facts, digests and appearances on a thread of its own. What is remembered comes first
 * and at once; what must be compiled waits while the user's own loads have the machine.
 */
public final class Indexer implements AutoCloseable {
  private final FactCache facts;
  private final DuplicateFinder digests;
  private final Appearances appearances;
  private final Supplier<List<CatalogEntry>> entries;
  private final UnaryOperator<Path> listed;
  private final Runnable onLearnt;
  private final Thread thread = Threads.named("backlot-index").newThread(this::run);
  private boolean due;
  private boolean again;
  private boolean resting;
  private final Path root;
  private volatile @Nullable ProjectIndex project;
  private volatile @Nullable UnusedTextures unused;

  /**
   * @param listed gives an entry's own object for its path, and any other path as it is
   */
  public Indexer(
      Path root,
      FactCache facts,
      DuplicateFinder digests,
      Supplier<List<CatalogEntry>> entries,
      UnaryOperator<Path> listed,
      Runnable onLearnt) {
    this.listed = listed;
    this.root = root;
    this.facts = facts;
    this.digests = digests;
    appearances = new Appearances(facts.compiler());
    this.entries = entries;
    this.onLearnt = onLearnt;
    thread.start();
  }

  /** Says that entries have appeared or changed. */
  public synchronized void wake() {
    unused = null;
    due = true;
    notifyAll();
  }

  /** Returns nothing until every asset has been read, and judged as it is now. */
  public Optional<UnusedTextures> unused() {
    return Optional.ofNullable(unused);
  }

  /**
   * Returns the index of the files in and around the root, once the first assets have been
   * recalled.
   */
  public Optional<ProjectIndex> project() {
    return Optional.ofNullable(project);
  }

  /** Asks for another round, and lets the one under way go on. */
  public synchronized void goRoundAgain() {
    again = true;
    notifyAll();
  }

  public synchronized void setResting(boolean resting) {
    this.resting = resting;
    notifyAll();
  }

  private void run() {
    try {
      while (true) {
        awaitWork();
        List<CatalogEntry> all = entries.get();
        recall(all);
        indexProject();
        compile(all);
        digest(all);
        judgeUse(all);
        describe(all);
      }
    } catch (InterruptedException e) {
      // The thread ends.
    }
  }

  private void recall(List<CatalogEntry> all) throws InterruptedException {
    for (CatalogEntry entry : all) {
      int revision = entry.revision();
      if (entry.facts().isEmpty() && entry.firstRecallOf(revision)) {
        Threads.guarded(
            () -> facts.remembered(entry.path()).ifPresent(known -> entry.learn(known, revision)));
        learnt();
      }
    }
  }

  private void indexProject() throws InterruptedException {
    if (awaitTurn()) {
      Threads.guarded(
          () -> {
            project =
                project()
                    .orElseGet(
                        () -> UnusedTextures.indexAround(root, facts.compiler()).sharing(listed));
            project().ifPresent(ProjectIndex::refresh);
          });
      learnt();
    }
  }

  private void compile(List<CatalogEntry> all) throws InterruptedException {
    MapSizes sizes = new MapSizes(facts);
    for (CatalogEntry entry : all) {
      if (!entry.isRead()) {
        if (!awaitTurn()) {
          return;
        }
        int revision = entry.revision();
        Threads.guarded(
            () -> {
              entry.learn(
                  entry.facts().orElseGet(() -> facts.read(entry.path(), entry.kind())), revision);
              entry.weigh(sizes);
              // Now, while its compiled files are sure to be in the cache
              entry.describe(appearances);
            });
        if (entry.facts().isEmpty()) {
          entry.learn(new Facts.Failed("", "Backlot failed on this file.", List.of()), revision);
        } else if (!entry.isRead()) {
          entry.learnMaps(List.of(), revision);
        }
        learnt();
      }
    }
  }

  private void digest(List<CatalogEntry> all) throws InterruptedException {
    for (CatalogEntry entry : DuplicateFinder.wanting(all)) {
      if (!awaitTurn()) {
        return;
      }
      int revision = entry.revision();
      Threads.guarded(() -> digests.digest(entry));
      if (entry.digest() == null) {
        entry.setDigest(ContentDigest.unique(entry.path()), revision);
      }
      learnt();
    }
  }

  private void judgeUse(List<CatalogEntry> all) throws InterruptedException {
    if (unused == null
        && project != null
        && awaitTurn()
        && all.stream().allMatch(entry -> entry.facts().isPresent())) {
      AtomicReference<UnusedTextures> found = new AtomicReference<>(UnusedTextures.NONE);
      Threads.guarded(
          () -> found.set(UnusedTextures.among(all, project().stream().toList(), facts)));
      synchronized (this) {
        unused = due ? null : found.get();
      }
      learnt();
    }
  }

  private void describe(List<CatalogEntry> all) throws InterruptedException {
    for (CatalogEntry entry : all) {
      if (entry.appearance().isEmpty()) {
        if (!awaitTurn()) {
          return;
        }
        Threads.guarded(() -> entry.describe(appearances));
        learnt();
      }
    }
  }

  private void learnt() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Threads.guarded(onLearnt);
  }

  private synchronized void awaitWork() throws InterruptedException {
    while (!due && !again) {
      wait();
    }
    due = false;
    again = false;
  }

  /** Returns false if the round should start again, because the entries have changed. */
  private synchronized boolean awaitTurn() throws InterruptedException {
    while (resting && !due) {
      wait();
    }
    return !due;
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
