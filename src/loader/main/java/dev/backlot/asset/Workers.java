package dev.backlot.asset;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The queue of attempts, and the threads that take from it. One lock guards all of it. */
final class Workers {
  /** The number of the thread that takes only urgent attempts. The others count from 1. */
  private static final int RESERVED = 0;

  /**
   * Each relieved thread has a decoder and its memory behind it. Past this many, urgent loads wait
   * their turn.
   */
  private static final int MOST_RELIEVED = 16;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition anyWork = lock.newCondition();
  private final Condition urgentWork = lock.newCondition();
  private final AttemptQueue queue = new AttemptQueue();
  private final List<Thread> threads = new ArrayList<>();
  private final BitSet running = new BitSet();
  private final int backlogLimit;

  /** Reads that began as urgent and no longer are. Their threads end with them. */
  private final Set<Attempt<?>> relieved = new HashSet<>();

  /** What the reserved thread is reading, and whether that is still urgent. */
  private @Nullable Attempt<?> reservedRead;

  private boolean reservedInVain;
  private int count;
  private int busy;
  private boolean paused;

  private long readsEnded;
  private long readsCleared;

  Workers(int backlogLimit) {
    this.backlogLimit = backlogLimit;
  }

  void add(Attempt<?> attempt, Priority priority) {
    locked(
        () -> {
          queue.addLast(attempt, priority);
          signal(priority);
        });
  }

  /** Says that nobody wants the result of a read that has begun. */
  void abandon(Attempt<?> attempt) {
    locked(() -> noteUrgency(attempt, false));
  }

  /** Returns whether the attempt was still queued; if so, no worker will ever have it. */
  boolean withdraw(Attempt<?> attempt) {
    lock.lock();
    try {
      return queue.remove(attempt);
    } finally {
      lock.unlock();
    }
  }

  void reprioritize(Attempt<?> attempt, Priority priority) {
    locked(
        () -> {
          queue.reprioritize(attempt, priority);
          noteUrgency(attempt, priority == Priority.URGENT);
          signal(priority);
        });
  }

  /** Puts those that are still queued first, in the order given. */
  void moveToFront(List<Attempt<?>> attempts) {
    locked(
        () -> {
          for (int i = attempts.size() - 1; i >= 0; i--) {
            queue.moveToFront(attempts.get(i));
          }
        });
  }

  private void noteUrgency(Attempt<?> attempt, boolean urgent) {
    if (attempt == reservedRead) {
      reservedInVain = !urgent;
      keepUrgentLaneOpen();
    }
  }

  /** A read cannot be moved off its thread, so a new thread takes over the reserved one's place. */
  private void keepUrgentLaneOpen() {
    if (reservedRead != null
        && reservedInVain
        && count > 0
        && relieved.size() < MOST_RELIEVED
        && next(true) != null) {
      relieved.add(reservedRead);
      reservedRead = null;
      start(RESERVED);
    }
  }

  private void locked(Runnable change) {
    lock.lock();
    try {
      change.run();
    } finally {
      lock.unlock();
    }
  }

  /** Returns the attempt that the pump should read because there is no worker to. */
  @Nullable Attempt<?> nextForPump() {
    lock.lock();
    try {
      return count == 0 ? next(false) : null;
    } finally {
      lock.unlock();
    }
  }

  void endedOnMainThread() {
    locked(() -> readsEnded++);
  }

  /** Tells how many reads, in all, no longer wait for the pump. */
  void setReadsCleared(long total) {
    locked(
        () -> {
          if (total != readsCleared) {
            readsCleared = total;
            signalAll();
          }
        });
  }

  void setPaused(boolean value) {
    locked(
        () -> {
          paused = value;
          signalAll();
        });
  }

  /** Only the main thread writes this, and only it asks. */
  boolean paused() {
    return paused;
  }

  /** Only the main thread writes this, and only it asks. */
  int count() {
    return count;
  }

  int busy() {
    lock.lock();
    try {
      return busy;
    } finally {
      lock.unlock();
    }
  }

  /** A thread that is no longer wanted ends after its current read. */
  void setCount(int wanted) {
    locked(
        () -> {
          count = wanted;

          for (int number = RESERVED; isWanted(number); number++) {
            if (!running.get(number)) {
              start(number);
            }
          }
          signalAll();
        });
  }

  void stopAndJoin() {
    setCount(0);
    threads.forEach(Thread::interrupt);
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void start(int number) {
    String name = "backlot-loader-" + (number == RESERVED ? "urgent" : String.valueOf(number));
    Thread thread = new Thread(() -> work(number), name);
    thread.setDaemon(true);
    thread.start();
    running.set(number);
    threads.removeIf(other -> !other.isAlive());
    threads.add(thread);
  }

  private void work(int number) {
    for (Attempt<?> attempt = take(number, null);
        attempt != null;
        attempt = take(number, attempt)) {
      attempt.read();
    }
  }

  private @Nullable Attempt<?> take(int number, @Nullable Attempt<?> ended) {
    lock.lock();
    try {
      if (ended != null) {
        busy--;
        readsEnded++;
        if (relieved.remove(ended)) {
          return null;
        }
        reservedRead = number == RESERVED ? null : reservedRead;
      }
      while (isWanted(number)) {
        Attempt<?> attempt = next(number == RESERVED);
        if (attempt != null) {
          queue.remove(attempt);
          attempt.state = AssetState.READING;
          busy++;
          if (number == RESERVED) {
            reservedRead = attempt;
            reservedInVain = false;
          }
          // An interrupt meant for the last read must not reach this one. That of stopAndJoin
          // cannot be lost here, because it comes after this thread has ceased to be wanted.
          Thread.interrupted();
          return attempt;
        }
        (number == RESERVED ? urgentWork : anyWork).awaitUninterruptibly();
      }
      running.clear(number);
      return null;
    } finally {
      lock.unlock();
    }
  }

  private boolean isWanted(int number) {
    return count > 0 && number <= count;
  }

  private @Nullable Attempt<?> next(boolean onlyUrgent) {
    AttemptQueue.Ticket first = queue.first();
    if (first == null) {
      return null;
    }
    long backlog = readsEnded - readsCleared;
    // Urgent reads have room of their own, so that a backlog of others does not hold them up.
    boolean allowed =
        first.priority == Priority.URGENT
            ? backlog < 2L * backlogLimit + count
            : !onlyUrgent && !paused && backlog < backlogLimit;
    return allowed ? first.attempt : null;
  }

  private void signal(Priority priority) {
    if (priority == Priority.URGENT) {
      urgentWork.signal();
      keepUrgentLaneOpen();
    }
    if (lock.hasWaiters(anyWork) && next(false) != null) {
      anyWork.signal();
    }
  }

  private void signalAll() {
    anyWork.signalAll();
    urgentWork.signalAll();
    keepUrgentLaneOpen();
  }
}
