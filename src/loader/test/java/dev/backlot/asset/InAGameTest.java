package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.asset.ScriptedLoader.Thing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class InAGameTest {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void anUploadIsSpreadOverPumpsAndFinishesOnlyAtItsEnd() {
    Assets assets = rig.start(0);
    AtomicInteger steps = new AtomicInteger();
    AssetType<Integer> uploads =
        assets.register(
            "upload",
            context ->
                new Staged<Integer>() {
                  @Override
                  public double advance() {
                    return steps.incrementAndGet() / 5.0;
                  }

                  @Override
                  public Integer finish() {
                    return steps.get();
                  }
                });
    try (Handle<Integer> upload = assets.load(uploads.named("wall"))) {
      while (!upload.state().settled()) {
        int before = steps.get();
        assets.pump(Duration.ZERO);
        assertThat(steps.get() - before).isLessThanOrEqualTo(1);
      }
      assertThat(upload.get()).isEqualTo(5);
    }
  }

  @Test
  void aGroupWaitsForWhatStreamsInAndReportsItsFailuresOrElseLogsThem() {
    Assets assets = rig.start(2);
    rig.script("house").streams("wall", "roof");
    rig.script("wall").shut();
    rig.script("roof").damage();
    List<String> heard = new ArrayList<>();
    try (LoadGroup level =
        assets
            .group("level")
            .add(rig.id("house"))
            .onEach(result -> heard.add(result.id().name() + " " + result.succeeded()))
            .submit()) {
      rig.pumpUntil(() -> level.members().get(0).ready().isPresent());
      assertThat(level.isDone()).isFalse();
      assertThat(level.progress()).isLessThan(1);

      rig.letGo();
      assertThat(level.isDone()).isTrue();
      assertThat(level.succeeded()).isFalse();
      assertThat(level.failures())
          .extracting(failure -> failure.id().name())
          .containsExactly("roof");
      assertThat(heard).containsExactly("roof false", "house true");
      assertThat(rig.warnings).isEmpty();
    }

    rig.script("shed").streams("door");
    rig.script("door").damage();
    try (LoadGroup level = assets.group("yard").add(rig.id("shed")).onDone(done -> {}).submit()) {
      rig.pumpUntil(level::isDone);
      assertThat(rig.warnings).singleElement().asString().contains("door");
    }
  }

  @AnyWorkers
  void loadNowReturnsWithWhatStreamsInToo(int workers) throws LoadException {
    Assets assets = rig.start(workers);
    rig.script("house").streams("wall");
    assets.pause();
    try (Handle<Thing> unused = assets.loadNow(rig.id("house"), "test")) {
      assertThat(rig.status("wall").state()).isEqualTo(AssetState.READY);
    }
  }

  @Test
  void aGroupsProgressFollowsBytes(@TempDir Path folder) throws IOException {
    Assets assets = rig.start(0);
    AssetType<String> files = assets.register("file", context -> () -> "");
    List<AssetId<String>> ids = new ArrayList<>();
    for (int megabytes : List.of(1, 6, 3)) {
      ids.add(
          files.file(Files.write(folder.resolve("file" + megabytes), new byte[megabytes << 20])));
    }
    List<Double> seen = new ArrayList<>();
    try (LoadGroup level = assets.group("level").add(ids).submit()) {
      assertThat(level.progress()).isZero();
      while (!level.isDone()) {
        assets.pump(Duration.ZERO);
        if (level.settled() > seen.size()) {
          seen.add(level.progress());
        }
      }
    }
    assertThat(seen.get(0)).isBetween(0.09, 0.7);
    assertThat(seen.get(1)).isBetween(0.69, 0.99);
  }

  @Test
  void aFailureIsLoggedOnceAndOnlyIfNobodyListens() {
    rig.start(1);
    rig.script("heard").damage();
    rig.script("unheard").damage();
    try (Handle<Thing> heard = rig.load("heard");
        Handle<Thing> first = rig.load("unheard");
        Handle<Thing> second = rig.load("unheard")) {
      heard.onDone(result -> {});
      rig.settle();
      rig.pump();
      assertThat(rig.warnings).singleElement().asString().contains("unheard", "It is cut short.");
    }
  }

  @Test
  void aLeakedHandleIsNamedWithTheLineThatTookIt() {
    Assets assets = rig.start(Assets.builder().workers(0).traceHandles());
    assets.load(rig.id("sword"), "hero");
    assets.close();
    // This class is in the loader's package, so its caller stands for the game.
    assertThat(rig.warnings)
        .singleElement()
        .asString()
        .contains("sword")
        .containsPattern("\"hero\", taken at org\\.junit\\.\\S+\\.java:\\d+");
  }

  @Test
  void disposalWaitsForTheSafePoint() {
    Runnable safePoint = rig.start(0).deferDisposal();
    rig.loaded("crate").close();
    rig.settle();
    assertThat(rig.did("dispose")).isEmpty();
    safePoint.run();
    assertThat(rig.did("dispose")).containsExactly("crate");
  }

  @Test
  void aTaskFromAnotherThreadRunsInTheNextPump() {
    Assets assets = rig.start(0);
    List<Thread> ranOn = new ArrayList<>();
    CompletableFuture.runAsync(() -> assets.post(() -> ranOn.add(Thread.currentThread()))).join();
    rig.pumpUntil(() -> !ranOn.isEmpty());
    assertThat(ranOn).containsExactly(Thread.currentThread());
  }

  @Test
  void readsAndFinishesAreFlightRecorderEvents(@TempDir Path folder) throws IOException {
    rig.start(1);
    try (Recording recording = new Recording()) {
      recording.start();
      rig.loaded("well").close();
      recording.dump(folder.resolve("run.jfr"));
    }
    assertThat(RecordingFile.readAllEvents(folder.resolve("run.jfr")))
        .filteredOn(event -> event.hasField("asset") && event.getString("asset").endsWith("well"))
        .extracting(event -> event.getEventType().getName())
        .contains("dev.backlot.Load", "dev.backlot.Finish");
  }
}
