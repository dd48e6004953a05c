package dev.backlot.asset;

import static dev.backlot.asset.ScriptedLoader.REAL_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.asset.ScriptedLoader.Thing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.extension.RegisterExtension;

class MonitoringTest {
  @RegisterExtension final Rig rig = new Rig();

  @AnyWorkers
  void aSnapshotListsEveryAssetWithItsTimings(int workers) {
    AtomicLong clock = new AtomicLong(100);
    Assets assets = rig.start(Assets.builder().workers(workers).clock(clock::get));
    rig.loaded("b");
    rig.script("a").needs("b").inRead = () -> clock.addAndGet(20);
    rig.script("a").inFinish = () -> clock.addAndGet(3);
    rig.loadIn(AssetState.QUEUED, "a");
    assertThat(rig.status("a").timings().readStart()).isEmpty();
    clock.addAndGet(5);
    rig.letGo();

    AssetStatus a = assets.snapshot().get(1);
    assertThat(assets.snapshot()).extracting(AssetStatus::count).containsExactly(2, 1);
    assertThat(a.state()).isEqualTo(AssetState.READY);
    assertThat(a.holders()).extracting(Holder::name).containsExactly("test");
    assertThat(a.dependencies()).containsExactly(rig.id("b"));
    assertThat(a.bytes()).isEqualTo(REAL_BYTES);
    assertThat(a.worker()).isEqualTo(rig.script("a").reader.getName());
    AssetStatus.Timings t = a.timings();
    assertThat(List.of(t.queued(), t.readStart(), t.readEnd(), t.finishStart(), t.finishEnd()))
        .extracting(OptionalLong::getAsLong)
        .containsExactly(100L, 105L, 125L, 125L, 128L);
  }

  @AnyWorkers
  void theBytesThatAnUnloadWouldFreeAreThoseThatItFrees(int workers) {
    Assets assets = rig.start(workers);
    rig.script("a").needs("own", "shared", "own");
    rig.script("b").streams("shared");
    Handle<Thing> a = rig.load("a");
    Handle<Thing> again = rig.load("a");
    Handle<Thing> b = rig.loaded("b");
    assertThat(assets.bytesFreedBy(List.of(a, a))).isZero();
    assertThat(assets.bytesFreedBy(List.of(a, again, b))).isEqualTo(4 * REAL_BYTES);
    assertThat(assets.bytesFreedByUnloading(rig.id("shared"))).isZero();
    assertThat(assets.bytesFreedByUnloading(rig.id("a"))).isEqualTo(2 * REAL_BYTES);
    a.close();
    again.close();
    rig.settle();
    assertThat(assets.bytes()).isEqualTo(2 * REAL_BYTES);
  }

  @AnyWorkers
  void aMonitorThatFollowsTheBatchesAgreesWithASnapshot(int workers) {
    Assets assets = rig.start(workers);
    Map<AssetId<?>, AssetStatus> monitor = new HashMap<>();
    List<Integer> batches = new ArrayList<>();
    assets.onChange(
        ids -> {
          batches.add(ids.size());
          ids.forEach(id -> monitor.compute(id, (key, old) -> assets.status(id).orElse(null)));
        });
    rig.script("a0").needs("a1", "extra");
    rig.script("a2").damage();
    LoadGroup group = assets.group("all").add(rig.ids("a", 1200)).submit();
    rig.settle();
    assertThat(Set.copyOf(monitor.values())).isEqualTo(Set.copyOf(assets.snapshot()));
    assertThat(batches.get(0)).isEqualTo(500);

    group.drop(rig.id("a0"));
    group.member(rig.id("a3")).orElseThrow().setPriority(Priority.HIGH);
    assets.reload(rig.id("a4"));
    rig.settle();
    assertThat(Set.copyOf(monitor.values())).isEqualTo(Set.copyOf(assets.snapshot()));
  }

  @SomeWorkers
  void manyProgressReportsAreOneWakeUpAndOneChange(int workers) {
    Assets assets = rig.start(workers);
    rig.reading("a");
    rig.pump();
    rig.wakeUps.drainPermits();
    List<Set<AssetId<?>>> batches = new ArrayList<>();
    Runnable stop = assets.onChange(batches::add);
    for (int i = 0; i < 100; i++) {
      rig.script("a").context.progress("reading", i / 100.0);
    }
    assertThat(rig.wakeUps.availablePermits()).isOne();
    rig.pump();
    stop.run();
    rig.letGo();
    assertThat(batches).containsExactly(Set.of(rig.id("a")));
  }
}
