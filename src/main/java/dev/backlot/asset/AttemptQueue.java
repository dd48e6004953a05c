package dev.backlot.asset;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Attempts by priority and then by turn. Adding at the back and removing take constant time, so
 * that the main thread can submit or cancel a large group within a frame: a removal only voids the
 * attempt's ticket, and void tickets are thrown away later.
 */
final class AttemptQueue {
  private final PriorityQueue<Ticket> tickets = new PriorityQueue<>();
  private int size;
  private long firstTurn;
  private long lastTurn;

  void addLast(Attempt<?> attempt, Priority priority) {
    size++;
    issue(attempt, priority, ++lastTurn);
  }

  /** It keeps its turn, so an attempt that rises and falls again is back in its old place. */
  void reprioritize(Attempt<?> attempt, Priority priority) {
    if (attempt.ticket != null) {
      issue(attempt, priority, attempt.ticket.turn);
    }
  }

  void moveToFront(Attempt<?> attempt) {
    if (attempt.ticket != null) {
      issue(attempt, attempt.ticket.priority, --firstTurn);
    }
  }

  boolean remove(Attempt<?> attempt) {
    if (attempt.ticket == null) {
      return false;
    }
    attempt.ticket = null;
    if (--size == 0) {
      tickets.clear();
    }
    return true;
  }

  @Nullable Ticket first() {
    sweep();
    while (!tickets.isEmpty() && tickets.element().isVoid()) {
      tickets.remove();
    }
    return tickets.peek();
  }

  private void issue(Attempt<?> attempt, Priority priority, long turn) {
    attempt.ticket = new Ticket(attempt, priority, turn);
    tickets.add(attempt.ticket);
    sweep();
  }

  private void sweep() {
    if (tickets.size() > 2 * size) {
      tickets.removeIf(Ticket::isVoid);
    }
  }

  /** A place in the queue. */
  static final class Ticket implements Comparable<Ticket> {
    final Attempt<?> attempt;
    final Priority priority;
    private final long turn;

    private Ticket(Attempt<?> attempt, Priority priority, long turn) {
      this.attempt = attempt;
      this.priority = priority;
      this.turn = turn;
    }

    private boolean isVoid() {
      return attempt.ticket != this;
    }

    @Override
    public int compareTo(Ticket other) {
      return priority == other.priority
          ? Long.compare(turn, other.turn)
          : other.priority.compareTo(priority);
    }
  }
}
