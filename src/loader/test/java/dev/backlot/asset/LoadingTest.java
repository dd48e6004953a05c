package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.backlot.asset.LoadException.Reason;
import dev.backlot.asset.ScriptedLoader.Thing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LoadingTest {
  @RegisterExtension final Rig rig = new Rig();
  private final List<Result<Thing>> results = new ArrayList<>();

  @SomeWorkers
  void aLoadReturnsWhileItsLoaderIsBlocked(int workers) {
    rig.start(workers);
    Handle<Thing> plain = rig.reading("a");
    rig.load("a").onDone(results::add);
    rig.pump();
    assertThat(plain.state()).isEqualTo(AssetState.READING);
    assertThat(results).isEmpty();
    rig.letGo();
    assertThat(results).hasSize(1);
  }

  @AnyWorkers
  void theOrderIsPrepareReadFinishAndThenStagingIsFreed(int workers) {
    rig.start(workers);
    rig.loaded("a");
    assertThat(rig.loader.events()).containsExactly("prepare a", "read a", "finish a", "unstage a");
    assertThat(rig.script("a").reader.equals(Thread.currentThread())).isEqualTo(workers == 0);
  }

  @SomeWorkers
  void everyHolderSeesThePlaceholderThenTheStandInThenTheAsset(int workers) {
    Assets assets = rig.start(workers);
    List<Quality> seen = new ArrayList<>();
    Handle<Thing> first = rig.reading("a").onChange(handle -> seen.add(handle.get().quality));
    Handle<Thing> second = rig.load("a");
    Thing placeholder = second.get();

    rig.script("a").context.standIn(rig.loader.standIn("a"));
    rig.pumpUntil(() -> second.quality() == Quality.STAND_IN);
    assertThat(placeholder.disposals).isOne();
    assertThat(second.ready()).isEmpty();
    assertThat(assets.find(rig.id("a"))).isEmpty();

    rig.letGo();
    assertThat(seen).containsExactly(Quality.PLACEHOLDER, Quality.STAND_IN, Quality.REAL);
    assertThat(second.ready()).contains(first.get());
  }

  @Test
  void aStandInThatComesTooLateIsNeverFinished() {
    rig.start(0);
    rig.script("a").inRead = () -> rig.script("a").context.standIn(rig.loader.standIn("a"));
    List<Quality> seen = new ArrayList<>();
    rig.load("a").onChange(handle -> seen.add(handle.quality()));
    rig.settle();
    assertThat(seen).containsExactly(Quality.PLACEHOLDER, Quality.REAL);
    assertThat(rig.did("unstage")).containsExactly("a stand-in", "a");
  }

  @AnyWorkers
  void aCallbackRunsOnceOnTheMainThreadAndAtOnceIfSettled(int workers) {
    rig.start(workers);
    List<Thread> threads = new ArrayList<>();
    Handle<Thing> handle =
        rig.load("a").onDone(results::add).onDone(result -> threads.add(Thread.currentThread()));
    rig.settle();
    rig.assets.reload(handle.id());
    Result<Thing> expected = new Result<>(rig.id("a"), handle.ready(), Optional.empty());
    rig.load("a").onDone(results::add);
    assertThat(results).containsExactly(expected, expected);
    rig.settle();
    assertThat(results).hasSize(2);
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @InEveryState
  void aSecondRequestStartsNoSecondRead(int workers, AssetState state) {
    rig.start(workers);
    rig.loadIn(state, "a").onDone(results::add);
    rig.load("a").onDone(results::add);
    rig.letGo();
    assertThat(rig.did("read")).containsOnlyOnce("a");
    assertThat(rig.status("a").reads()).isOne();
    assertThat(results).hasSize(2).containsOnly(results.get(0));
  }

  @AnyWorkers
  void aSynchronousLoadGivesTheValueOrATypedError(int workers) throws LoadException {
    Assets assets = rig.start(workers);
    assertThat(assets.loadNow(rig.id("a"), "test").get().quality).isEqualTo(Quality.REAL);
    for (Reason reason : Reason.values()) {
      rig.script(reason.name()).inRead =
          () -> {
            throw new LoadException(reason, "No.");
          };
      assertThat(failureOf(reason.name()).reason()).isEqualTo(reason);
      assertThat(rig.status(reason.name()).count()).isZero();
    }
    rig.script("loop").needs("loop");
    assertThat(failureOf("loop").reason()).isEqualTo(Reason.CYCLE);
  }

  @SomeWorkers
  void aSynchronousLoadTakesOverAQueuedJobAndSkipsTheBacklog(int workers) throws LoadException {
    Assets assets = rig.start(workers);
    for (int i = 0; i < workers; i++) {
      rig.reading("busy" + i);
    }
    assets.group("backlog").add(rig.ids("b", 20)).submit();
    Handle<Thing> earlier = rig.load("a").onDone(results::add);

    assertThat(assets.loadNow(rig.id("a"), "test").get()).isSameAs(earlier.get());
    assertThat(rig.script("a").reader).isEqualTo(Thread.currentThread());
    assertThat(rig.did("finish")).containsExactly("a");
    rig.letGo();
    assertThat(results).hasSize(1);
    assertThat(rig.did("read")).containsOnlyOnce("a");
  }

  @SomeWorkers
  void aSynchronousLoadJoinsARunningRead(int workers) throws LoadException {
    Assets assets = rig.start(workers);
    Thread main = Thread.currentThread();
    rig.script("a").inRead = () -> Rig.await(() -> main.getState() == Thread.State.WAITING);
    rig.load("a");
    rig.awaitRead("a");
    assertThat(assets.loadNow(rig.id("a"), "test").ready()).isPresent();
    assertThat(rig.did("read")).containsExactly("a");
  }

  @SomeWorkers
  void anInterruptedSynchronousLoadIsCancelled(int workers) {
    rig.start(workers);
    rig.reading("a");
    Thread.currentThread().interrupt();
    assertThat(failureOf("a").reason()).isEqualTo(Reason.CANCELLED);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(rig.status("a").count()).isOne();
  }

  @SomeWorkers
  void progressNeverFallsAndIsFullOnlyWhenReady(int workers) {
    Assets assets = rig.start(workers);
    Handle<Thing> handle = rig.reading("a");
    List<Double> seen = new ArrayList<>();
    for (double fraction : new double[] {0.5, 0.2, Double.NaN, -1, 7}) {
      rig.script("a").context.progress("step " + fraction, fraction);
      assertThat(rig.status("a").stage()).isEqualTo("step " + fraction);
      seen.add(handle.progress());
    }
    assertThat(seen).containsExactly(0.45, 0.45, 0.45, 0.45, 0.9);
    assertThat(assets.pending()).isOne();
    rig.letGo();
    assertThat(handle.progress()).isOne();
    assertThat(assets.pending()).isZero();
  }

  @AnyWorkers
  void aRetryTakesAFailedAssetBackToTheQueue(int workers) {
    Assets assets = rig.start(workers);
    Handle<Thing> handle = rig.loadIn(AssetState.FAILED, "a");
    assertThat(handle.get().quality).isEqualTo(Quality.PLACEHOLDER);
    rig.script("a").mend();
    assets.pause();
    assertThat(assets.retry(handle.id())).isTrue();
    assertThat(handle.state()).isEqualTo(AssetState.QUEUED);
    rig.letGo();
    assertThat(handle.ready()).isPresent();
    assertThat(handle.error()).isEmpty();
    assertThat(assets.retry(handle.id())).isFalse();
  }

  private LoadException failureOf(String name) {
    return catchThrowableOfType(
        LoadException.class, () -> rig.assets.loadNow(rig.id(name), "test"));
  }
}
