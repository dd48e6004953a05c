package dev.backlot.asset;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Attempts by priority and then by turn. Adding at the back and removing take constant time, so
 * that the main thread can submit or cancel a large group within a frame: a removal only voids the
 * attempt's ticket, and void tickets are thrown away later.
 */
final class AttemptQueue {
  private final Deque<Ticket> line = new ArrayDeque<>();

  /** The tickets that belong at neither end of the line. A heap of them all would be slower. */
  private final Queue<Ticket> others = new PriorityQueue<>();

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
      line.clear();
      others.clear();
    }
    return true;
  }

  @Nullable Ticket first() {
    sweep();
    Ticket inLine = firstOf(line);
    Ticket other = firstOf(others);
    return inLine == null || (other != null && other.compareTo(inLine) < 0) ? other : inLine;
  }

  private static @Nullable Ticket firstOf(Queue<Ticket> tickets) {
    while (!tickets.isEmpty() && tickets.element().isVoid()) {
      tickets.remove();
    }
    return tickets.peek();
  }

  private void issue(Attempt<?> attempt, Priority priority, long turn) {
    Ticket ticket = new Ticket(attempt, priority, turn);
    attempt.ticket = ticket;
    if (line.isEmpty() || ticket.compareTo(line.getLast()) > 0) {
      line.addLast(ticket);
    } else if (ticket.compareTo(line.getFirst()) < 0) {
      line.addFirst(ticket);
    } else {
      others.add(ticket);
    }
    sweep();
  }

  private void sweep() {
    if (line.size() + others.size() > 2 * size) {
      line.removeIf(Ticket::isVoid);
      others.removeIf(Ticket::isVoid);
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
