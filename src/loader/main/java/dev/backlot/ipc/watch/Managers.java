package dev.backlot.ipc.watch;

import dev.backlot.ipc.MonitorServer;
import dev.backlot.ipc.RemoteLoader;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The watched managers of this process. Nothing here throws into the game: after any fault it says
 * so once, and stands aside.
 *
 * <p>A monitor's question starts a round. The game's thread does a slice of it each frame, or
 * within a long {@code finishLoading} as often. With no monitor, that thread only reads one flag.
 */
public final class Managers implements RemoteLoader {
  /** There is one, since the code that is put into libGDX can reach nothing else. */
  private static final Managers ALL = new Managers();

  private static final long SLICE_NANOS = 60_000;
  private static final long BETWEEN_SLICES_NANOS = 8_000_000;

  private final List<WatchedManager> watched = new CopyOnWriteArrayList<>();
  private final ManagerRows rows = new ManagerRows();
  private final AtomicBoolean posted = new AtomicBoolean();
  private final AtomicBoolean reading = new AtomicBoolean();
  private final StackWalker stack =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  private volatile @Nullable GdxMembers gdx;
  private volatile boolean aside;
  private volatile boolean due;
  private volatile long lastSlice = System.nanoTime();
  private volatile long askedAt;
  private long lastKey;
  private int turn;

  private interface Step {
    void run() throws ReflectiveOperationException, IOException;
  }

  private Managers() {}

  /**
   * Lists a manager in Attach, under a title if it is the first; with none, under the main class's
   * name.
   */
  public static void watch(Object manager, @Nullable String title) {
    ALL.guarded(() -> ALL.add(manager, title));
  }

  /** Notes the line that is asking a manager for an asset. */
  public static void asked(Object manager, String name) {
    for (WatchedManager each : ALL.watched) {
      if (each.manager.refersTo(manager)) {
        ALL.guarded(
            () ->
                ALL.stack
                    .walk(
                        frames ->
                            frames
                                .filter(
                                    frame ->
                                        !frame.getClassName().startsWith(Managers.class.getName())
                                            && !frame.getClassName().startsWith("com.badlogic.gdx.")
                                            && !(frame.getDeclaringClass().isInstance(manager)
                                                && frame.getMethodName().equals("load")))
                                .findFirst())
                    .ifPresent(
                        frame ->
                            each.asked(
                                name,
                                Objects.requireNonNullElse(
                                        frame.getFileName(), frame.getClassName())
                                    + ":"
                                    + frame.getLineNumber())));
      }
    }
  }

  /** Called as a manager updates. */
  public static void updating() {
    if (ALL.due) {
      ALL.guarded(ALL::slice);
    }
  }

  /** Says once why no manager is watched. */
  public static void standAside(String why) {
    if (!ALL.aside) {
      ALL.aside = true;
      ALL.due = false;
      System.err.println("Backlot's monitor stands aside: " + why);
    }
  }

  private void guarded(Step step) {
    try {
      if (!aside) {
        step.run();
      }
    } catch (ReflectiveOperationException | LinkageError e) {
      standAside("it does not know this libGDX (" + e + ").");
    } catch (IOException | RuntimeException e) {
      standAside(e.toString());
    }
  }

  private synchronized void add(Object manager, @Nullable String title)
      throws ReflectiveOperationException, IOException {
    GdxMembers members = gdx;
    if (members == null) {
      members = new GdxMembers(manager.getClass().getClassLoader());
      String command =
          System.getProperty("sun.java.command", "A libGDX game").replaceFirst(" .*", "");
      var unused =
          new MonitorServer(
              title != null
                  ? title
                  : command.replaceFirst(command.endsWith(".jar") ? ".*[/\\\\]" : ".*\\.", ""),
              this,
              true);
      gdx = members;
    }
    watched.removeIf(each -> each.manager.refersTo(null));
    if (watched.stream().noneMatch(each -> each.manager.refersTo(manager))) {
      watched.add(new WatchedManager(++lastKey, manager, members));
    }
  }

  private void slice() throws ReflectiveOperationException {
    long now = System.nanoTime();
    if (now - lastSlice > BETWEEN_SLICES_NANOS && reading.compareAndSet(false, true)) {
      try {
        lastSlice = now;
        List<WatchedManager> all = List.copyOf(watched);
        while (turn < all.size() && all.get(turn).readUntil(now + SLICE_NANOS)) {
          turn++;
        }
        if (turn >= all.size()) {
          turn = 0;
          due = false;
        }
      } finally {
        reading.set(false);
      }
    }
  }

  /** Many games stop updating a manager once it has loaded. */
  private void postSlice() throws ReflectiveOperationException {
    GdxMembers members = gdx;
    if (due && members != null && !posted.getAndSet(true)) {
      members.post(
          () ->
              guarded(
                  () -> {
                    posted.set(false);
                    slice();
                    postSlice();
                  }));
    }
  }

  @Override
  public Update poll(long since) {
    long now = System.nanoTime();
    if (!due) {
      askedAt = now;
      due = !aside;
    }
    guarded(this::postSlice);
    watched.removeIf(each -> each.manager.refersTo(null));
    return rows.update(
        List.copyOf(watched),
        since,
        TimeUnit.NANOSECONDS.toMillis(Math.min(now - askedAt, now - lastSlice)));
  }

  @Override
  public void send(Command command, List<Long> assets) {
    // A game counts on its manager's order, and may be waiting in finishLoading, so none is safe.
  }
}
