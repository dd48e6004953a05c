package dev.backlot.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * Where Unity packages are unpacked. Any code may read a path, with no compiler at hand, so each
 * compiler lends its cache to the process for as long as it is open.
 */
public abstract class PackageCache {
  private static final Deque<PackageCache> LENT = new ConcurrentLinkedDeque<>();

  static PackageCache current() {
    return Objects.requireNonNullElseGet(LENT.peekLast(), Temporary::get);
  }

  public final void lend() {
    LENT.add(this);
  }

  public final void takeBack() {
    LENT.remove(this);
  }

  /** Returns the place of a file, and marks it as used. */
  protected abstract Path use(String name);

  /** Returns an unused path from which a file can be renamed into the cache. */
  protected abstract Path draft() throws IOException;

  protected abstract void added(long bytes);

  /** Hears how far a pass has come, and 1 when it has ended. */
  protected abstract void unpacking(Path file, double share);

  /** Serves a program that has no compiler, until it exits. */
  private static final class Temporary extends PackageCache {
    private static final Temporary ONE = new Temporary();

    private final Path folder =
        Path.of(System.getProperty("java.io.tmpdir"), "backlot-" + Disk.uniqueName());

    static PackageCache get() {
      return ONE;
    }

    private Temporary() {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Disk.deleteTree(folder)));
    }

    @Override
    protected Path use(String name) {
      return folder.resolve(name);
    }

    @Override
    protected Path draft() throws IOException {
      return Files.createDirectories(folder).resolve(Disk.uniqueName());
    }

    @Override
    protected void added(long bytes) {}

    @Override
    protected void unpacking(Path file, double share) {}
  }
}
