package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backlot.asset.ScriptedLoader.Thing;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ThreadsTest {
  @RegisterExtension final Rig rig = new Rig();

  @SomeWorkers
  void everyWorkerReadsAtOnceWithNoLockAndNoPumpAndThenSleeps(int workers) {
    Assets assets = rig.start(workers);
    for (int i = 0; i < workers; i++) {
      rig.reading("a" + i);
    }
    assets.group("more").add(rig.ids("b", 10)).submit();
    assertThat(assets.busyWorkers()).isEqualTo(workers);
    long[] ids = rig.threads().stream().mapToLong(Thread::getId).toArray();
    for (ThreadInfo info : ManagementFactory.getThreadMXBean().getThreadInfo(ids, true, true)) {
      if (!info.getThreadName().endsWith("urgent")) {
        assertThat(info.getLockedMonitors()).isEmpty();
        assertThat(info.getLockedSynchronizers()).isEmpty();
      }
    }
    rig.loader.openGates();
    Rig.await(() -> rig.did("read").size() == workers + 10);
    rig.awaitRest();
    assertThat(rig.did("finish")).isEmpty();
  }

  @Test
  void withNoWorkersThereIsNoThreadAndThePumpReads() {
    rig.start(0);
    Handle<Thing> handle = rig.load("a");
    assertThat(rig.threads()).isEmpty();
    assertThat(rig.did("read")).isEmpty();
    rig.pump();
    assertThat(handle.ready()).isPresent();
  }

  @AnyWorkers
  void aPumpFreesThenFinishesThenCallsBack(int workers) {
    rig.start(workers);
    Handle<Thing> old = rig.loaded("old");
    rig.loadIn(AssetState.STAGED, "new").onDone(result -> rig.loader.note("callback"));
    old.close();
    rig.pump();
    assertThat(rig.loader.events())
        .endsWith("dispose old", "finish new", "unstage new", "callback");
  }

  @AnyWorkers
  void aPumpStopsWhenItsBudgetIsSpentAndOwedCallbacksComeFirstInTheNext(int workers) {
    AtomicLong clock = new AtomicLong();
    Assets assets = rig.start(Assets.builder().workers(workers).clock(clock::get));
    List<Result<?>> results = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      rig.script("a" + i).inFinish = () -> clock.addAndGet(Duration.ofMillis(1).toNanos());
    }
    assets.group("all").add(rig.ids("a", 10)).onEach(results::add).submit();
    Rig.await(() -> workers == 0 || rig.did("read").size() == 10);
    rig.awaitRest();

    assertThat(assets.pump(Duration.ofMillis(3))).isTrue();
    assertThat(rig.did("finish")).hasSize(3);
    assets.pump(Duration.ofMillis(3));
    assertThat(rig.did("finish")).hasSize(6);
    assertThat(results).hasSizeGreaterThanOrEqualTo(3);
  }

  @AnyWorkers
  void anIdleLoaderAsksForNoPump(int workers) {
    Assets assets = rig.start(workers);
    Handle<Thing> handle = rig.loaded("a");
    rig.awaitRest();
    rig.pump();
    rig.wakeUps.drainPermits();
    assertThat(assets.pump(Rig.PLENTY)).isFalse();
    assertThat(rig.wakeUps.availablePermits()).isZero();
    handle.close();
    assertThat(rig.wakeUps.availablePermits()).isOne();
  }

  @AnyWorkers
  void aCallbackOrDisposeThatThrowsIsLoggedAndThePumpGoesOn(int workers) {
    rig.start(workers);
    rig.script("old").inDispose =
        () -> {
          throw new AssertionError("dispose");
        };
    rig.loaded("old").close();
    List<Result<Thing>> results = new ArrayList<>();
    rig.load("a")
        .onDone(
            result -> {
              throw new IllegalStateException("callback");
            })
        .onDone(results::add);
    rig.settle();
    assertThat(results).hasSize(1);
    assertThat(rig.errors).extracting(Throwable::getMessage).containsExactly("dispose", "callback");
    rig.errors.clear();
  }

  @AnyWorkers
  void aCallFromAnotherThreadIsRefused(int workers) {
    Assets assets = rig.start(workers);
    Handle<Thing> handle = rig.load("a");
    LoadGroup group = assets.group("level").submit();
    for (Runnable call :
        List.<Runnable>of(
            () -> rig.load("b"),
            rig::pump,
            handle::get,
            handle::close,
            group::close,
            assets::close)) {
      assertThatThrownBy(() -> CompletableFuture.runAsync(call).join())
          .cause()
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("Only the main thread");
    }
  }

  @AnyWorkers
  void aCallFromALoaderIsRefusedEvenWhenThePumpIsReading(int workers) {
    Assets assets = rig.start(workers);
    rig.script("a").inRead = () -> rig.load("b");
    rig.script("c").inFinish = () -> assets.loadNow(rig.id("c"), "itself");
    assertThat(rig.loaded("a").error().orElseThrow()).hasMessageContaining("LoadContext");
    assertThat(rig.loaded("c").error().orElseThrow()).hasMessageContaining("may not call loadNow");
    assertThat(assets.status(rig.id("b"))).isEmpty();
  }

  @SomeWorkers
  void finishedReadsDoNotPileUpWhenPumpingStops(int workers) {
    Assets assets = rig.start(Assets.builder().workers(workers).backlog(8));
    LoadGroup group = assets.group("all").add(rig.ids("a", 200)).submit();
    Rig.await(() -> rig.did("read").size() >= 8);
    rig.awaitRest();
    assertThat(rig.did("read")).hasSizeLessThan(8 + workers);

    assets.load(rig.id("selected"), "test", Priority.URGENT);
    rig.awaitRead("selected");
    rig.settle();
    assertThat(group.succeeded()).isTrue();
  }

  @SomeWorkers
  void closeJoinsBusyAndBackloggedWorkersAndNamesOpenHandles(int workers) {
    Assets assets = rig.start(Assets.builder().workers(workers).backlog(1));
    assets.load(rig.id("forgotten"), "the menu");
    rig.loaded("tidy").close();
    rig.reading("blocked").close();
    assets.group("level").add(rig.ids("a", 50)).submit();
    rig.closeAndCheck();
    assertThat(rig.warnings)
        .singleElement()
        .asString()
        .contains(
            "\"the menu\" holds [" + rig.id("forgotten") + "]",
            "\"level\"",
            rig.id("a49").toString())
        .doesNotContain("tidy", "blocked");
    assertThatIllegalStateException().isThrownBy(() -> rig.load("late"));
  }

  @SomeWorkers
  void aCancelActionMayWaitForAReadThatReportsProgress(int workers) {
    rig.start(workers);
    ScriptedLoader.Script script = rig.script("a");
    CountDownLatch stopped = new CountDownLatch(1);
    CompletableFuture<Boolean> sawItStop = new CompletableFuture<>();
    script.beforeGate =
        () ->
            script.context.onCancel(
                () -> {
                  script.open();
                  try {
                    sawItStop.complete(stopped.await(10, TimeUnit.SECONDS));
                  } catch (InterruptedException e) {
                    sawItStop.completeExceptionally(e);
                  }
                });
    script.inRead =
        () -> {
          script.context.progress("stopping", 0.5);
          stopped.countDown();
        };

    rig.reading("a").close();

    assertThat(sawItStop).isCompletedWithValue(true);
  }

  @SomeWorkers
  void anUrgentLoadDoesNotWaitForOneThatIsNoLongerUrgent(int workers) {
    rig.start(workers).pause();
    List<Handle<?>> earlier = new ArrayList<>();
    for (int i = 0; i < workers + 3; i++) {
      rig.script("heavy" + i).shut();
      Handle<?> heavy = rig.assets.load(rig.id("heavy" + i), "test", Priority.URGENT);
      rig.awaitRead("heavy" + i);
      if (i % 2 == 0) {
        heavy.setPriority(Priority.NORMAL);
      } else {
        heavy.close();
      }
      earlier.add(heavy);
    }

    Handle<?> selected = rig.assets.load(rig.id("light"), "test", Priority.URGENT);

    rig.pumpUntil(() -> selected.state() == AssetState.READY);
    rig.letGo();
    Rig.await(() -> rig.threads().size() == workers + 1);
    earlier.forEach(Handle::close);
    selected.close();
  }
}
