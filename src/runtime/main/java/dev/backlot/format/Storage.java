package dev.backlot.format;

import dev.backlot.format.internal.DirectMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The off-heap memory of one model or texture. It returns to the system as soon as its owner has
 * closed it and every lease has ended; touching one of its buffers after that can crash the JVM.
 * Storage that is never closed is left to the garbage collector. Safe for any thread.
 */
public final class Storage implements AutoCloseable {

  private final List<DirectMemory.Block> blocks = new ArrayList<>();
  private long bytes;
  private int leases;
  private boolean closed;

  /** Creates storage that holds nothing yet. */
  public Storage() {}

  /** Returns a zeroed, direct, little-endian buffer that lives as long as this storage. */
  public ByteBuffer allocate(int size) {
    DirectMemory.Block block = DirectMemory.allocate(size);
    synchronized (this) {
      if (closed) {
        throw new IllegalStateException("This storage is closed.");
      }
      blocks.add(block);
      bytes += size;
    }
    return block.buffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns how much memory is held now. */
  public synchronized long bytes() {
    return bytes;
  }

  /** Keeps the memory alive for a reader on another thread; empty if the owner has closed it. */
  public synchronized Optional<Lease> lease() {
    if (closed) {
      return Optional.empty();
    }
    leases++;
    AtomicBoolean ended = new AtomicBoolean();
    return Optional.of(
        () -> {
          if (!ended.getAndSet(true)) {
            endLease();
          }
        });
  }

  @Override
  public synchronized void close() {
    closed = true;
    freeIfUnused();
  }

  private synchronized void endLease() {
    leases--;
    freeIfUnused();
  }

  private void freeIfUnused() {
    if (closed && leases == 0) {
      blocks.forEach(block -> block.free().run());
      blocks.clear();
      bytes = 0;
    }
  }

  /** A reader's claim on the memory. Closing it twice is harmless. */
  public interface Lease extends AutoCloseable {
    @Override
    void close();
  }
}
