package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** A loader that follows a script for each file name, has a gate for each, and keeps the books. */
final class ScriptedLoader implements Loader<ScriptedLoader.Thing> {
  static final long REAL_BYTES = 100;

  private final Thread main = Thread.currentThread();
  private final Map<String, Script> scripts = new ConcurrentHashMap<>();
  private final List<String> events = Collections.synchronizedList(new ArrayList<>());
  private final List<String> faults = Collections.synchronizedList(new ArrayList<>());
  private final List<AtomicInteger> stagingCloses = Collections.synchronizedList(new ArrayList<>());
  private final List<Thing> made = new ArrayList<>();

  Script script(String name) {
    return scripts.computeIfAbsent(name, key -> new Script());
  }

  void openGates() {
    scripts.values().forEach(Script::open);
  }

  List<String> events() {
    return List.copyOf(events);
  }

  /** Returns the names to which a step has happened, in order. */
  List<String> did(String step) {
    return events().stream()
        .filter(event -> event.startsWith(step + " "))
        .map(event -> event.substring(step.length() + 1))
        .toList();
  }

  void note(String event) {
    events.add(event);
  }

  Thing make(String name, Quality quality, int revision, List<Dependency<Thing>> dependencies) {
    onMainThread("making " + name);
    Thing thing = new Thing(name, quality, revision, dependencies);
    made.add(thing);
    return thing;
  }

  void checkBooks() {
    assertThat(faults).isEmpty();
    assertThat(made).as("values not disposed once").noneMatch(thing -> thing.disposals != 1);
    assertThat(stagingCloses).as("staging not freed once").noneMatch(count -> count.get() != 1);
  }

  @Override
  public Optional<Thing> prepare(AssetId<Thing> id) {
    note("prepare " + id.name());
    return Optional.of(make(id.name(), Quality.PLACEHOLDER, 0, List.of()));
  }

  @Override
  public Staged<Thing> read(LoadContext<Thing> context) throws Exception {
    String name = context.id().name();
    Script script = script(name);
    int revision = script.revision;
    script.context = context;
    script.reader = Thread.currentThread();
    List<Dependency<Thing>> dependencies = new ArrayList<>();
    script.beforeGate.run();
    note("read " + name);
    script.gate.await();
    for (String need : script.needs) {
      dependencies.add(context.need(context.id().type(), need));
    }
    List<Dependency<Thing>> needs = List.copyOf(dependencies);
    for (String stream : script.streams) {
      dependencies.add(
          context.stream(context.id().type().file(context.file().resolveSibling(stream))));
    }
    script.inRead.run();
    return staged(
        name,
        () -> {
          note("finish " + name);
          for (Dependency<Thing> need : needs) {
            expect(need.state().settled(), name + " was finished before " + need.id());
            if (script.strict) {
              need.require();
            }
          }
          script.inFinish.run();
          return make(name, Quality.REAL, revision, dependencies);
        });
  }

  Staged<Thing> standIn(String name) {
    return staged(name + " stand-in", () -> make(name, Quality.STAND_IN, 0, List.of()));
  }

  @Override
  public void dispose(Thing thing) {
    onMainThread("disposing " + thing);
    thing.disposals++;
    for (Dependency<Thing> dependency : thing.dependencies) {
      expect(
          dependency.current().filter(value -> value.disposals == 0).isPresent(),
          dependency.id() + " was let go before its parent " + thing);
    }
    if (thing.quality == Quality.REAL) {
      note("dispose " + thing.name);
      script(thing.name).inDispose.run();
    }
  }

  @Override
  public long bytes(Thing thing) {
    return thing.quality == Quality.REAL ? REAL_BYTES : 0;
  }

  private Staged<Thing> staged(String name, Staged<Thing> finish) {
    AtomicInteger closes = new AtomicInteger();
    stagingCloses.add(closes);
    return new Staged<>() {
      @Override
      public Thing finish() throws Exception {
        expect(closes.get() == 0, name + " was finished after its staging was freed");
        return finish.finish();
      }

      @Override
      public void close() {
        onMainThread("freeing the staging of " + name);
        note("unstage " + name);
        closes.incrementAndGet();
      }
    };
  }

  private void onMainThread(String what) {
    expect(Thread.currentThread().equals(main), what + " off the main thread");
  }

  /** The core catches what a loader throws, so a broken rule is kept for the end of the test. */
  private void expect(boolean rule, String fault) {
    if (!rule) {
      faults.add(fault);
    }
  }

  interface Step {
    void run() throws Exception;
  }

  static final class Script {
    volatile List<String> needs = List.of();
    volatile List<String> streams = List.of();
    volatile boolean strict;
    volatile int revision;
    volatile Step beforeGate = () -> {};
    volatile Step inRead = () -> {};
    volatile Step inFinish = () -> {};
    volatile Runnable inDispose = () -> {};
    volatile LoadContext<Thing> context;
    volatile Thread reader;
    private volatile CountDownLatch gate = new CountDownLatch(0);

    Script needs(String... names) {
      needs = List.of(names);
      return this;
    }

    Script streams(String... names) {
      streams = List.of(names);
      return this;
    }

    Script shut() {
      if (gate.getCount() == 0) {
        gate = new CountDownLatch(1);
      }
      return this;
    }

    void open() {
      gate.countDown();
    }

    void damage() {
      inRead = Script::damaged;
    }

    void damageFinish() {
      inFinish = Script::damaged;
    }

    void mend() {
      inRead = () -> {};
      inFinish = () -> {};
    }

    private static void damaged() throws LoadException {
      throw new LoadException(LoadException.Reason.DAMAGED, "It is cut short.");
    }
  }

  static final class Thing {
    final String name;
    final Quality quality;
    final int revision;
    final List<Dependency<Thing>> dependencies;
    int disposals;

    Thing(String name, Quality quality, int revision, List<Dependency<Thing>> dependencies) {
      this.name = name;
      this.quality = quality;
      this.revision = revision;
      this.dependencies = dependencies;
    }

    @Override
    public String toString() {
      return quality + " " + name + " " + revision;
    }
  }
}
