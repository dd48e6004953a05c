package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.backlot.Pack;
import dev.backlot.workspace.monitor.Activity;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;

class MonitorFlowTest extends WindowFixture {
  @Test
  void aGroupShowsABarAndAStageForEachAssetAndItsEndIsReportedWithFailures() throws Exception {
    pack.strip("a.obj", 1);
    pack.strip("b.obj", 2);
    pack.strip("c.obj", 3);
    pack.broken("d.gltf");
    storeSettings("\"workers\": 3");
    gate.hold("b.obj", "c.obj");
    launchAndSettle(pack.root());
    loadGroup("level 1");
    eventually(
        () -> {
          assertThat(texts(visible(byId("status"))))
              .contains("level 1", "b.obj", "c.obj")
              .anyMatch(text -> text.startsWith("1 of 4"));
          assertThat(bar(tile("b.obj")))
              .hasValueSatisfying(part -> assertThat(part).isBetween(0.1, 0.5));
        });
    showMonitor();
    eventually(
        () -> {
          assertThat(table("queue"))
              .extracting(row -> row.get(0))
              .containsExactly("b.obj", "c.obj", "d.gltf", "a.obj");
          assertThat(cells(row("queue", "b.obj")))
              .contains("gated")
              .anyMatch(cell -> cell.startsWith("worker "));
          assertThat(bar(row("queue", "a.obj"))).contains(1.0);
          assertThat(bar(row("queue", "b.obj")))
              .hasValueSatisfying(part -> assertThat(part).isBetween(0.1, 0.5));
          assertThat(bar(row("queue", "d.gltf"))).isEmpty();
          assertThat(bar(byId("groups")))
              .hasValueSatisfying(part -> assertThat(part).isStrictlyBetween(0.4, 1.0));
        });

    click(() -> row("queue", "c.obj"));
    click("Cancel");
    eventually(() -> assertThat(workspace().statuses().of(pack.path("c.obj"))).isEmpty());
    gate.release("b.obj");
    eventually(
        () ->
            assertThat(texts(visible()))
                .contains("“level 1” has ended")
                .anyMatch(text -> text.startsWith("2 loaded, 1 failed, 1 cancelled.\nd.gltf: ")));
    eventually(
        () ->
            assertThat(texts(visible(byId("groups")))).contains("2 of 4 · 1 failed, 1 cancelled"));

    gate.hold("d.gltf");
    menu("Retry failed loads");
    eventually(() -> assertThat(cells(row("queue", "d.gltf"))).contains("gated"));
  }

  @Test
  void thePausedQueueCanBeReorderedSharedAndCancelledWhileTheSelectionStillLoads()
      throws Exception {
    List.of("a", "b", "c", "d").forEach(name -> pack.strip(name + ".obj", 1));
    storeSettings("\"workers\": 1");
    launchAndSettle(pack.root());
    menu("Pause the queue");
    loadGroup("one");
    click(() -> tile("b.obj"));
    eventually(() -> assertThat(workspace().statuses().isLoaded(pack.path("b.obj"))).isTrue());
    assertThat(onFx(() -> texts(visible()))).contains("Paused");

    loadGroup("two");
    showMonitor();
    eventually(
        () ->
            assertThat(cells(row("queue", "d.obj")))
                .contains("paused", "group “one”, group “two”"));
    click(() -> row("queue", "d.obj"));
    click("To front");
    eventually(() -> assertThat(table("queue").get(0)).contains("d.obj"));
    gate.hold("c.obj");
    click("Resume");
    eventually(
        () ->
            assertThat(gate.steps)
                .containsSubsequence("read d.obj off FX", "read c.obj off FX")
                .containsOnlyOnce("read d.obj off FX"));

    click(
        () ->
            find(
                visible(byId("groups"))
                    .filter(
                        node -> node instanceof Labeled label && "one".equals(label.getText()))));
    menu("Cancel the rest of the group");
    eventually(
        () -> assertThat(workspace().held().group("one").orElseThrow().cancelled()).isEqualTo(1));
    gate.release("c.obj");
    eventually(
        () -> assertThat(texts(visible(byId("groups")))).containsSubsequence("two", "4 of 4"));
  }

  @Test
  void closingTheWindowWhilePausedCancelsWhatWaits() throws Exception {
    List.of("a", "b").forEach(name -> pack.strip(name + ".obj", 1));
    launchAndSettle(pack.root());
    menu("Pause the queue");
    loadGroup("one");
    var group = onFx(() -> workspace().held().group("one").orElseThrow());
    quit();
    assertThat(onFx(group::cancelled)).as("all but the previewed one").isEqualTo(1);
  }

  @Test
  void theLoadedTabSaysWhoHoldsAnAssetAndUnloadOffersToTakeThemToo() throws Exception {
    List.of("a", "b", "c").forEach(name -> pack.cube(name + ".obj", "map_Kd 0atlas.png"));
    pack.png("0atlas.png", 64, Pack.RED);
    launchAndSettle(pack.root());
    loadGroup("kit");
    settle();
    showMonitor();
    eventually(
        () ->
            assertThat(cells(row("loaded", "0atlas.png")))
                .containsExactly("0atlas.png", "ready", "4", "21.8 kB", "group “kit”, 3 models"));
    click(() -> row("loaded", "0atlas.png"));
    eventually(
        () ->
            assertThat(texts(visible(byId("holders")))).contains("Held by a.obj  ←  group “kit”"));
    assertThat(onFx(() -> ((Labeled) byId("gain")).getText()))
        .startsWith("Unloading frees nothing; with the 3 assets that hold it, 2");
    moveTo(onFx(() -> byId("memory-map")));
    eventually(
        () ->
            assertThat(texts(visible(byId("memory-map"))))
                .singleElement()
                .asString()
                .startsWith("0atlas.png, 21.8 kB, shared by 3. Unloading frees nothing"));

    menu("Pin or unpin");
    eventually(
        () ->
            assertThat(cells(row("loaded", "0atlas.png")))
                .contains("▲ 5", "group “kit”, pin, 3 models"));
    menu("Unload");
    eventually(
        () ->
            assertThat(texts(visible(byId("dependants"))))
                .containsExactlyInAnyOrder("a.obj", "b.obj", "c.obj"));
    click("Unload them too");
    eventually(() -> assertThat(workspace().held().groups()).isEmpty());
    menu("Unload everything");
    interact(() -> window.browser.selection().clear());
    eventually(() -> assertThat(texts(visible())).contains("0 loaded, 0 B"));

    List<Activity.Span> spans =
        onFx(
            () ->
                workspace().activity().spans(0).stream()
                    .filter(
                        span -> span.id().options().isEmpty() && span.id().name().equals("b.obj"))
                    .toList());
    assertThat(spans)
        .extracting(Activity.Span::lane)
        .endsWith(Activity.MAIN_LANE)
        .anyMatch(lane -> lane.startsWith("backlot-loader"));
    assertThat(onFx(() -> workspace().activity().samples()))
        .anyMatch(sample -> sample.bytes() > 20_000)
        .last()
        .extracting(Activity.Sample::bytes)
        .isEqualTo(0L);
  }

  @Test
  void aTextureThatModelsWantCannotBeCancelledFromUnderThem() throws Exception {
    pack.cube("a.obj", "map_Kd atlas.png");
    pack.png("atlas.png", 4, Pack.RED);
    gate.hold("atlas.png");
    launch(pack.root());
    showMonitor();
    click(() -> row("queue", "atlas.png"));
    eventually(() -> assertThat(is(row("queue", "atlas.png"), "chosen")).isTrue());
    eventually(
        () ->
            assertThat(
                    visible()
                        .filter(
                            node ->
                                node instanceof Labeled button
                                    && "Cancel".equals(button.getText())))
                .singleElement()
                .matches(Node::isDisabled));

    assertThat(onFx(() -> table("queue").stream().map(row -> row.get(0)).toList()))
        .containsExactly("a.obj", "atlas.png");
    assertThat(onFx(() -> is(row("queue", "atlas.png"), "nested"))).isTrue();
  }

  @Test
  void aGroupPastTheMemoryBudgetPausesWithAChoice() throws Exception {
    for (int i = 0; i < 6; i++) {
      pack.png("t" + i + ".png", 512, i);
    }
    storeSettings("\"workers\": 1, \"memoryMegabytes\": 2, \"tableView\": true");
    gate.hold("t2.png", "t3.png", "t4.png", "t5.png");
    launchAndSettle(pack.root());
    loadGroup("big");
    eventually(
        () ->
            assertThat(texts(visible()))
                .anyMatch(
                    text ->
                        text.startsWith(
                            "Loading is paused: 2.8 MB is loaded, and the memory budget is 2 MB.")));
    click("Go on to 4.19 MB");
    eventually(() -> assertThat(workspace().pipeline().assets().isPaused()).isFalse());
    gate.release("t2.png");
    gate.release("t3.png");
    click("Stop here");
    eventually(() -> assertThat(workspace().held().group("big").orElseThrow().isDone()).isTrue());
    eventually(() -> assertThat(texts(visible())).doesNotContain("Stop here", "Paused"));
    assertThat(gate.steps).doesNotContain("read t5.png off FX");
  }

  @Test
  void settingsChangeTheWorkersAndTheSlowDiskIsMarkedWhileOn() throws Exception {
    pack.strip("a.obj", 1);
    pack.strip("b.obj", 1);
    storeSettings("\"workers\": 1");
    launchAndSettle(pack.root());
    menu("Settings…");
    interact(() -> ((TextField) byId("shared-cache")).setText("cache:80"));
    eventually(
        () ->
            assertThat(texts(visible())).anyMatch(text -> text.startsWith("Write it as https://")));
    interact(() -> ((TextField) byId("shared-cache")).clear());
    interact(() -> ((Spinner<?>) byId("workers")).getEditor().setText("3"));
    interact(() -> ((Spinner<?>) byId("cache-size")).getEditor().setText("50"));
    click(
        () ->
            find(
                visible()
                    .filter(
                        node ->
                            node instanceof Labeled label
                                && ("" + label.getText()).startsWith("Slow disk:"))));
    click("Apply");
    eventually(() -> assertThat(texts(visible())).contains("Slow disk is on"));
    assertThat(onFx(() -> workspace().pipeline().assets().workers())).isEqualTo(3);
    assertThat(onFx(() -> workspace().pipeline().compiler().cache().limit())).isEqualTo(50_000_000);
    click(() -> tile("b.obj"));
    eventually(
        () ->
            assertThat(workspace().activity().spans(0))
                .extracting(Activity.Span::stage)
                .contains("slow disk"));
    menu("Slow disk");
    eventually(() -> assertThat(texts(visible())).doesNotContain("Slow disk is on"));
  }

  @Test
  void closingInMidLoadLeavesNoProcessAndNoThread() throws Exception {
    Set<ProcessHandle> processes =
        ProcessHandle.current().descendants().collect(Collectors.toSet());
    Set<Thread> threads = Thread.getAllStackTraces().keySet();
    pack.strip("a.obj", 1);
    pack.strip("b.obj", 1);
    gate.hold("b.obj");
    launchAndSettle(pack.root());
    loadGroup("all");
    eventually(() -> assertThat(gate.steps).contains("read b.obj off FX"));
    assertThat(ProcessHandle.current().descendants()).anyMatch(child -> !processes.contains(child));
    quit();
    await()
        .untilAsserted(
            () -> assertThat(ProcessHandle.current().descendants()).allMatch(processes::contains));
    await()
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> thread.getName().startsWith("backlot-"))
                    .allMatch(threads::contains));
  }
}
