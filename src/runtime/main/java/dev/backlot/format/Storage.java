package dev.backlot.format;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * The off-heap memory of one model or texture. It returns to the system as soon as its owner has
 * closed it and every lease has ended; touching one of its buffers after that can crash the JVM.
 * Storage that is never closed is left to the garbage collector. Safe for any thread.
 */
public final class Storage implements AutoCloseable {
  private static final Consumer<ByteBuffer> FREE = cleaner();

  private final List<ByteBuffer> buffers = new ArrayList<>();
  private long bytes;
  private int leases;
  private boolean closed;

  /** Creates storage that holds nothing yet. */
  public Storage() {}

  /** Returns a zeroed, direct, little-endian buffer that lives as long as this storage. */
  public ByteBuffer allocate(int size) {
    ByteBuffer buffer = ByteBuffer.allocateDirect(size).order(ByteOrder.LITTLE_ENDIAN);
    synchronized (this) {
      if (closed) {
        throw new IllegalStateException("This storage is closed.");
      }
      buffers.add(buffer);
      bytes += size;
    }
    return buffer;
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
      buffers.forEach(FREE);
      buffers.clear();
      bytes = 0;
    }
  }

  /** Java 17 has no public way to free a direct buffer at a time of our choosing. */
  private static Consumer<ByteBuffer> cleaner() {
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      Method invokeCleaner = type.getMethod("invokeCleaner", ByteBuffer.class);
      return buffer -> {
        try {
          invokeCleaner.invoke(unsafe, buffer);
        } catch (ReflectiveOperationException e) {
          throw new LinkageError("Cannot free a direct buffer.", e);
        }
      };
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Backlot needs the jdk.unsupported module.", e);
    }
  }

  /** A reader's claim on the memory. Closing it twice is harmless. */
  public interface Lease extends AutoCloseable {
    @Override
    void close();
  }
}
