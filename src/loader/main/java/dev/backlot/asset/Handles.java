package dev.backlot.asset;

import java.util.AbstractCollection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * One asset's handles, oldest first, linked through the handles themselves. Most assets have one
 * and a shared texture has thousands; a hash set for each would be most of the cost of a request.
 */
final class Handles<T> extends AbstractCollection<Handle<T>> {
  private @Nullable Handle<T> first;
  private @Nullable Handle<T> last;
  private int size;

  void link(Handle<T> handle) {
    handle.older = last;
    if (last == null) {
      first = handle;
    } else {
      last.newer = handle;
    }
    last = handle;
    size++;
  }

  void unlink(Handle<T> handle) {
    if (handle.older == null) {
      first = handle.newer;
    } else {
      handle.older.newer = handle.newer;
    }
    if (handle.newer == null) {
      last = handle.older;
    } else {
      handle.newer.older = handle.older;
    }
    handle.older = null;
    handle.newer = null;
    size--;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Iterator<Handle<T>> iterator() {
    return new Iterator<>() {
      private @Nullable Handle<T> next = first;

      @Override
      public boolean hasNext() {
        return next != null;
      }

      @Override
      public Handle<T> next() {
        Handle<T> handle = next;
        if (handle == null) {
          throw new NoSuchElementException();
        }
        next = handle.newer;
        return handle;
      }
    };
  }
}
