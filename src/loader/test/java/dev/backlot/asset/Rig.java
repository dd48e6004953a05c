package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.asset.ScriptedLoader.Script;
import dev.backlot.asset.ScriptedLoader.Thing;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;

/** A loader core around a {@link ScriptedLoader}. After each test it checks books and threads. */
final class Rig implements AfterEachCallback {
  static final Duration PLENTY = Duration.ofMinutes(1);
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  final ScriptedLoader loader = new ScriptedLoader();
  final Semaphore wakeUps = new Semaphore(0);
  final List<String> warnings = Collections.synchronizedList(new ArrayList<>());

  /** A test that expects an error to be logged takes it from here. */
  final List<Throwable> errors = Collections.synchronizedList(new ArrayList<>());

  Assets assets;
  AssetType<Thing> things;
  private Set<Thread> otherThreads;

  static Stream<Arguments> everyState() {
    return Stream.of(0, 1, 4)
        .flatMap(
            workers ->
                Stream.of(AssetState.values())
                    .filter(state -> workers > 0 || state != AssetState.READING)
                    .map(state -> Arguments.of(workers, state)));
  }

  Assets start(int workers) {
    return start(Assets.builder().workers(workers));
  }

  Assets start(Assets.Builder builder) {
    otherThreads = loaderThreads();
    assets = builder.onPumpDue(wakeUps::release).logger(new Log()).build();
    things = assets.register("thing", loader, "thing");
    return assets;
  }

  AssetId<Thing> id(String name) {
    return things.file(Path.of("rig", name));
  }

  List<AssetId<Thing>> ids(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> id(prefix + i)).toList();
  }

  Script script(String name) {
    return loader.script(name);
  }

  List<String> did(String step) {
    return loader.did(step);
  }

  Handle<Thing> load(String name) {
    return assets.load(id(name), "test");
  }

  Handle<Thing> loaded(String name) {
    Handle<Thing> handle = load(name);
    settle();
    return handle;
  }

  /** Returns with a worker held at the asset's gate. */
  Handle<Thing> reading(String name) {
    script(name).shut();
    Handle<Thing> handle = load(name);
    awaitRead(name);
    return handle;
  }

  /** Returns with the asset in that state, where it stays until {@link #letGo} or a pump. */
  Handle<Thing> loadIn(AssetState state, String name) {
    Handle<Thing> handle =
        switch (state) {
          case QUEUED -> {
            assets.pause();
            yield load(name);
          }
          case READING -> reading(name);
          case WAITING -> waiting(name);
          case STAGED -> staged(name);
          case READY -> loaded(name);
          case FAILED -> {
            script(name).damage();
            yield loaded(name);
          }
        };
    assertThat(handle.state()).isEqualTo(state);
    return handle;
  }

  private Handle<Thing> waiting(String name) {
    script(name).needs(name + "'s need");
    Handle<Thing> handle = assets.workers() == 0 ? readByPump(name) : reading(name);
    assets.pause();
    script(name).open();
    pumpUntil(() -> handle.state() == AssetState.WAITING);
    return handle;
  }

  private Handle<Thing> staged(String name) {
    Handle<Thing> handle = assets.workers() == 0 ? readByPump(name) : load(name);
    await(
        () -> {
          // Freeing this takes the one step that a pump with no budget has.
          assets.adopt(things, loader.make("spare", Quality.REAL, 0, List.of()), "test").close();
          assets.pump(Duration.ZERO);
          return handle.state() == AssetState.STAGED;
        });
    return handle;
  }

  private Handle<Thing> readByPump(String name) {
    Handle<Thing> handle = load(name);
    while (!did("read").contains(name)) {
      assets.pump(Duration.ZERO);
    }
    return handle;
  }

  AssetStatus status(String name) {
    return assets.status(id(name)).orElseThrow();
  }

  void pump() {
    assets.pump(PLENTY);
  }

  /** Pumps only when woken, as an idle window does, so a lost wake-up fails the test. */
  void pumpUntil(BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      try {
        long left = deadline - System.nanoTime();
        if (left < 0 || !wakeUps.tryAcquire(left, TimeUnit.NANOSECONDS)) {
          throw new AssertionError("It never happened: " + assets.snapshot());
        }
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      pump();
    }
  }

  /** Pumps until no load is pending and every callback and dispose has run. */
  void settle() {
    do {
      pumpUntil(() -> assets.pending() == 0);
    } while (assets.pump(PLENTY) || assets.pending() > 0);
  }

  void letGo() {
    loader.openGates();
    assets.resume();
    settle();
  }

  void awaitRead(String name) {
    await(() -> did("read").contains(name));
  }

  static void await(BooleanSupplier condition) {
    Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(1))
        .atMost(PATIENCE)
        .until(condition::getAsBoolean);
  }

  Set<Thread> threads() {
    Set<Thread> threads = loaderThreads();
    threads.removeAll(otherThreads);
    return threads;
  }

  /** Waits until every worker has found nothing that it may take. */
  void awaitRest() {
    await(
        () ->
            threads().stream()
                    .allMatch(thread -> LockSupport.getBlocker(thread) instanceof Condition)
                && assets.busyWorkers() == 0);
  }

  void closeAndCheck() {
    assets.close();
    loader.checkBooks();
    assertThat(errors).isEmpty();
    assertThat(threads()).isEmpty();
    assertThat(assets.snapshot()).isEmpty();
    assertThat(assets.bytes()).isZero();
    assertThat(assets.pending()).isZero();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    closeAndCheck();
  }

  private static Set<Thread> loaderThreads() {
    Thread[] all = new Thread[Thread.activeCount() + 16];
    return Stream.of(all)
        .limit(Thread.enumerate(all))
        .filter(thread -> thread.getName().startsWith("backlot-loader-"))
        .collect(Collectors.toSet());
  }

  private final class Log implements System.Logger {
    @Override
    public String getName() {
      return "rig";
    }

    @Override
    public boolean isLoggable(Level level) {
      return true;
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
      errors.add(thrown);
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String message, Object... arguments) {
      warnings.add(message);
    }
  }
}
