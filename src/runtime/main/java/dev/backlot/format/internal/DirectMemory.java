package dev.backlot.format.internal;

import java.lang.ref.Cleaner;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Direct buffers that are freed at a time of our choosing, or else by the garbage collector. Java
 * 22 has arenas for that, and from 24 warns of the older way, which is all that 17 has.
 */
public final class DirectMemory {
  /** Closing an arena stops every thread for a moment, which a small buffer is not worth. */
  private static final int WORTH_AN_ARENA = 256 << 10;

  private static final int ALIGNMENT = 16;
  private static final boolean HAS_ARENAS = Runtime.version().feature() >= 22;

  private DirectMemory() {}

  /** Zeroed memory, and what frees it. */
  public record Block(ByteBuffer buffer, Runnable free) {}

  public static Block allocate(int size) {
    if (HAS_ARENAS && size >= WORTH_AN_ARENA) {
      return Arenas.allocate(size);
    }
    ByteBuffer buffer = ByteBuffer.allocateDirect(size);
    return new Block(buffer, HAS_ARENAS ? () -> {} : () -> Legacy.free(buffer));
  }

  private static final class Arenas {
    static final String ARENA = "java.lang.foreign.Arena";
    static final Method OPEN = method(ARENA, "ofShared");
    static final Method ALLOCATE = method(ARENA, "allocate", long.class, long.class);
    static final Method CLOSE = method(ARENA, "close");
    static final Method AS_BUFFER = method("java.lang.foreign.MemorySegment", "asByteBuffer");
    static final Cleaner CLEANER = Cleaner.create();

    static Block allocate(int size) {
      Object arena = call(OPEN, null);
      ByteBuffer buffer =
          (ByteBuffer) call(AS_BUFFER, call(ALLOCATE, arena, (long) size, (long) ALIGNMENT));
      // Every slice of a direct buffer keeps that buffer reachable.
      return new Block(buffer, CLEANER.register(buffer, () -> call(CLOSE, arena))::clean);
    }
  }

  private static final class Legacy {
    static final Method CLEAN = method("sun.misc.Unsafe", "invokeCleaner", ByteBuffer.class);
    static final Object UNSAFE = unsafe();

    static void free(ByteBuffer buffer) {
      call(CLEAN, UNSAFE, buffer);
    }

    private static Object unsafe() {
      try {
        Field instance = CLEAN.getDeclaringClass().getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        return instance.get(null);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Cannot free a direct buffer.", e);
      }
    }
  }

  private static Method method(String type, String name, Class<?>... parameters) {
    try {
      return Class.forName(type).getMethod(name, parameters);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Backlot needs " + type + ".", e);
    }
  }

  private static Object call(Method method, @Nullable Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof OutOfMemoryError full) {
        throw full;
      }
      throw new LinkageError("Cannot call " + method + ".", e);
    }
  }
}
