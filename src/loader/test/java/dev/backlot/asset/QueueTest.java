package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.asset.ScriptedLoader.Thing;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueueTest {
  @RegisterExtension final Rig rig = new Rig();

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void loadsStartByPriorityWhichCanChangeWhileTheyWait(int workers) {
    Assets assets = rig.start(workers);
    assets.pause();
    assets.load(rig.id("low"), "test", Priority.LOW);
    rig.load("first");
    rig.load("second");
    rig.load("moved");
    rig.load("raised").setPriority(Priority.HIGH);
    assets.load(rig.id("high"), "test", Priority.HIGH);
    assets.load(rig.id("second"), "passer-by", Priority.HIGH).close();
    assets.moveToFront(rig.id("moved"));
    rig.letGo();
    assertThat(rig.did("read"))
        .containsExactly("raised", "high", "moved", "first", "second", "low");
  }

  @AnyWorkers
  void dependenciesRiseAndFallWithTheirParent(int workers) {
    Assets assets = rig.start(workers);
    rig.script("a").needs("b");
    rig.script("b").streams("c");
    Handle<Thing> high = assets.load(rig.id("a"), "test", Priority.HIGH);
    assets.load(rig.id("a"), "test", Priority.LOW);
    rig.settle();
    assertThat(rig.status("c").priority()).isEqualTo(Priority.HIGH);
    high.close();
    assertThat(assets.snapshot()).extracting(AssetStatus::priority).containsOnly(Priority.LOW);
  }

  @AnyWorkers
  void aPauseStopsAllButUrgentLoadsAndTheirDependencies(int workers) {
    Assets assets = rig.start(workers);
    assets.pause();
    Handle<Thing> ordinary = rig.load("ordinary");
    rig.script("selected").needs("its texture");
    Handle<Thing> selected = assets.load(rig.id("selected"), "test", Priority.URGENT);
    rig.pumpUntil(() -> selected.ready().isPresent());
    rig.awaitRest();
    assertThat(assets.isPaused()).isTrue();
    assertThat(ordinary.state()).isEqualTo(AssetState.QUEUED);
    rig.letGo();
    assertThat(ordinary.ready()).isPresent();
  }

  @SomeWorkers
  void anUrgentLoadHasAThreadWhenEveryWorkerIsBusy(int workers) {
    Assets assets = rig.start(workers);
    for (int i = 0; i < workers; i++) {
      rig.reading("busy" + i);
    }
    Handle<Thing> high = assets.load(rig.id("high"), "test", Priority.HIGH);
    Handle<Thing> selected = rig.load("selected");
    selected.setPriority(Priority.URGENT);
    rig.pumpUntil(() -> selected.ready().isPresent());
    assertThat(rig.status("selected").worker()).isEqualTo("backlot-loader-urgent");
    assertThat(high.state()).isEqualTo(AssetState.QUEUED);
  }

  @AnyWorkers
  void cancellingWithdrawsAQueuedJobAndTellsItsRequester(int workers) {
    Assets assets = rig.start(workers);
    List<Result<Thing>> results = new ArrayList<>();
    Handle<Thing> handle = rig.loadIn(AssetState.QUEUED, "a").onDone(results::add);
    handle.cancel();
    handle.cancel();
    assertThat(assets.pending()).isZero();
    rig.letGo();
    assertThat(rig.did("read")).isEmpty();
    assertThat(results)
        .extracting(result -> result.error().orElseThrow().reason())
        .containsExactly(LoadException.Reason.CANCELLED);
  }

  @SomeWorkers
  void cancellingSignalsARunningJobUnlessSomeoneElseHoldsIt(int workers) {
    rig.start(workers);
    Handle<Thing> first = rig.reading("a");
    Handle<Thing> second = rig.load("a");
    LoadContext<Thing> context = rig.script("a").context;
    AtomicInteger signals = new AtomicInteger();
    context.onCancel(signals::incrementAndGet);

    first.cancel();
    assertThat(context.isCancelled()).isFalse();
    second.cancel();
    assertThat(context.isCancelled()).isTrue();
    assertThat(signals).hasValue(1);
    context.onCancel(signals::incrementAndGet);
    assertThat(signals).hasValue(2);
  }

  @Test
  void anInterruptThatCancelsOneReadDoesNotReachTheNext() {
    rig.start(1);
    rig.script("a").beforeGate =
        () -> rig.script("a").context.onCancel(Thread.currentThread()::interrupt);
    rig.script("b").inRead = () -> Thread.currentThread().interrupt();
    Handle<Thing> blocked = rig.reading("a");
    rig.load("b");
    Handle<Thing> next = rig.load("c");
    blocked.cancel();
    rig.settle();
    assertThat(next.ready()).isPresent();
  }

  @Test
  void theNumberOfWorkersCanChangeWhileTheyRead() {
    Assets assets = rig.start(1);
    rig.reading("a");
    rig.script("b").shut();
    rig.load("b");
    assets.setWorkers(3);
    rig.awaitRead("b");
    assertThat(assets.busyWorkers()).isEqualTo(2);

    assets.setWorkers(0);
    Handle<Thing> last = rig.load("c");
    rig.letGo();
    Rig.await(() -> rig.threads().isEmpty());
    assertThat(last.ready()).isPresent();
    assertThat(rig.script("c").reader).isEqualTo(Thread.currentThread());
    assertThat(rig.did("finish")).containsExactlyInAnyOrder("a", "b", "c");
  }
}
