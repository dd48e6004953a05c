package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.asset.LoadException.Reason;
import dev.backlot.asset.ScriptedLoader.Thing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Kinds of bug that other loaders have had. Those of caches are in {@code SourceContentTest}. */
class KnownBugsTest {
  @RegisterExtension final Rig rig = new Rig();
  private final List<Result<Thing>> results = new ArrayList<>();

  static Stream<Arguments> everyStateAndGap() {
    return Rig.everyState()
        .flatMap(
            base ->
                Stream.of(0, 1, 2).map(pumps -> Arguments.of(base.get()[0], base.get()[1], pumps)));
  }

  @ParameterizedTest(name = "{0} workers, {1}, {2} pumps between")
  @MethodSource("everyStateAndGap")
  void releasingAndRequestingAgainGivesALiveAsset(int workers, AssetState state, int pumps) {
    rig.start(workers);
    rig.loadIn(state, "a").close();
    for (int i = 0; i < pumps; i++) {
      rig.pump();
    }
    Handle<Thing> again = rig.load("a").onDone(results::add);
    rig.letGo();
    assertThat(results).extracting(Result::succeeded).containsExactly(state != AssetState.FAILED);
    assertThat(again.get().disposals).isZero();
    assertThat(rig.status("a").count()).isOne();
  }

  @InEveryState
  void anAbandonedAssetIsNeitherFinishedNorCalledBack(int workers, AssetState state) {
    rig.start(workers);
    Handle<Thing> handle = rig.loadIn(state, "a");
    if (!state.settled()) {
      handle.onDone(results::add);
    }
    handle.close();
    rig.letGo();
    if (state != AssetState.QUEUED && state != AssetState.FAILED) {
      rig.pumpUntil(() -> rig.did("unstage").contains("a"));
    }
    assertThat(rig.did("finish")).hasSize(state == AssetState.READY ? 1 : 0);
    assertThat(results).isEmpty();
    assertThat(rig.assets.snapshot()).isEmpty();
  }

  @AnyWorkers
  void aSharedDependencyIsCountedOnceForEachLiveParent(int workers) {
    rig.start(workers);
    rig.script("top").needs("left", "right");
    rig.script("left").needs("texture", "texture").streams("texture");
    rig.script("right").needs("texture");
    rig.script("failing").needs("texture").damageFinish();
    rig.load("failing");
    Handle<Thing> top = rig.loaded("top");
    assertThat(rig.status("texture").holders())
        .extracting(Holder::name)
        .containsExactlyInAnyOrder("left", "right");
    top.close();
    rig.settle();
    assertThat(rig.assets.snapshot())
        .extracting(AssetStatus::id)
        .containsExactly(rig.id("failing"));
  }

  @AnyWorkers
  void anAssetThatNeedsItselfFails(int workers) {
    rig.start(workers);
    rig.script("a").needs("./a");
    assertThat(rig.loaded("a").error().orElseThrow()).hasMessageEndingWith("a -> a.");
  }

  @AnyWorkers
  void aCycleEnteredFromBothEndsFailsBoth(int workers) {
    rig.start(workers);
    rig.script("a").needs("b");
    rig.script("b").needs("a");
    rig.load("a").onDone(results::add);
    rig.load("b").onDone(results::add);
    rig.settle();
    assertThat(results)
        .extracting(KnownBugsTest::reason)
        .containsExactly(Reason.CYCLE, Reason.CYCLE);
  }

  @AnyWorkers
  void aCycleEnteredLaterFromItsOtherEndFailsAgain(int workers) {
    rig.start(workers);
    rig.script("a").needs("b");
    rig.script("b").needs("a");
    rig.loaded("a");
    assertThat(rig.loaded("b").error().orElseThrow().reason()).isEqualTo(Reason.CYCLE);
  }

  @AnyWorkers
  void anOutsiderThatPointsIntoACycleSeesAFailedDependency(int workers) {
    rig.start(workers);
    rig.script("outsider").needs("a");
    rig.script("a").needs("b");
    rig.script("b").needs("a");
    Thing outsider = rig.loaded("outsider").ready().orElseThrow();
    assertThat(outsider.dependencies.get(0).error().orElseThrow().reason()).isEqualTo(Reason.CYCLE);
  }

  @AnyWorkers
  void moreParentsThanWorkersEachTenDeepAllLoad(int workers) {
    Assets assets = rig.start(Assets.builder().workers(workers).backlog(2));
    for (int parent = 0; parent < 12; parent++) {
      for (int depth = 0; depth < 10; depth++) {
        String name = "p" + parent + "_".repeat(depth);
        rig.script(name).needs(name + "_").strict = true;
      }
    }
    LoadGroup group = assets.group("parents").add(rig.ids("p", 12)).submit();
    rig.settle();
    assertThat(group.succeeded()).isTrue();
    assertThat(assets.snapshot()).hasSize(12 * 11);
  }

  @InEveryState
  void aSynchronousLoadEndsInEveryStateWithDependenciesAndAFullInbox(int workers, AssetState state)
      throws LoadException {
    Assets assets = rig.start(Assets.builder().workers(workers).backlog(2));
    rig.script("top").needs("middle");
    rig.script("middle").needs("a", "leaf");
    Handle<Thing> a = rig.loadIn(state, "a");
    assets.group("filler").add(rig.ids("f", 30)).submit();
    rig.loader.openGates();
    rig.awaitRest();

    assertThat(assets.loadNow(rig.id("top"), "test").ready()).isPresent();
    assertThat(a.state()).isEqualTo(state == AssetState.FAILED ? state : AssetState.READY);
    assertThat(rig.did("finish")).noneMatch(name -> name.startsWith("f"));
  }

  @AnyWorkers
  void closeEndsWithAssetsInEveryStateAtOnce(int workers) {
    Assets assets = rig.start(workers);
    rig.loadIn(AssetState.READY, "ready").onDone(results::add);
    rig.loadIn(AssetState.FAILED, "failed").onDone(results::add);
    rig.loadIn(AssetState.WAITING, "waiting").onDone(results::add);
    assets.load(rig.id("staged"), "test", Priority.URGENT).onDone(results::add);
    rig.loadIn(AssetState.STAGED, "staged");
    if (workers > 0) {
      rig.script("reading").shut();
      assets.load(rig.id("reading"), "test", Priority.URGENT);
      rig.awaitRead("reading");
    }
    rig.loadIn(AssetState.QUEUED, "queued").onDone(results::add);
    rig.closeAndCheck();
    assertThat(results.subList(2, results.size()))
        .extracting(KnownBugsTest::reason)
        .containsExactly(Reason.CANCELLED, Reason.CANCELLED, Reason.CANCELLED);
  }

  @AnyWorkers
  void anExceptionAnErrorAndNullAllSettleAsFailures(int workers) {
    Assets assets = rig.start(workers);
    AssetType<String> faulty =
        assets.register(
            "faulty",
            context -> {
              String[] plan = context.id().name().split(" ", -1);
              return plan[0].equals("read") && fault(plan[1]) == null ? null : () -> fault(plan[1]);
            });
    LoadGroup.Builder builder = assets.group("faults");
    for (String step : List.of("read", "finish")) {
      for (String fault : List.of("exception", "error", "memory", "null")) {
        builder.add(faulty.named(step + " " + fault));
      }
    }
    LoadGroup group = builder.submit();
    Handle<Thing> after = rig.loaded("after");
    assertThat(group.failures())
        .hasSize(8)
        .allSatisfy(
            failure ->
                assertThat(reason(failure))
                    .isEqualTo(
                        failure.id().name().endsWith("memory") ? Reason.TOO_LARGE : Reason.FAILED));
    assertThat(after.ready()).isPresent();
  }

  private static String fault(String kind) throws IOException {
    return switch (kind) {
      case "exception" -> throw new IOException("Unreadable");
      case "error" -> throw new StackOverflowError();
      case "memory" -> throw new OutOfMemoryError();
      default -> null;
    };
  }

  @AnyWorkers
  void noLoadSeesWhatAnotherLeftInItsWorker(int workers) {
    Assets assets = rig.start(workers);
    for (int i = 0; i < 60; i++) {
      rig.script("a" + i).needs("need" + i).revision = i;
    }
    assets.group("all").add(rig.ids("a", 60)).submit();
    rig.settle();
    for (int i = 0; i < 60; i++) {
      assertThat(assets.find(rig.id("a" + i)).orElseThrow()).hasToString("REAL a" + i + " " + i);
      assertThat(rig.status("a" + i).dependencies()).containsExactly(rig.id("need" + i));
    }
  }

  private static Reason reason(Result<?> result) {
    return result.error().orElseThrow().reason();
  }
}
