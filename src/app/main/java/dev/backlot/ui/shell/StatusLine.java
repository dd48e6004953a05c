package dev.backlot.ui.shell;

import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Assets;
import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.Units;
import dev.backlot.startup.LazyContent;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.monitor.MonitorActions;
import dev.backlot.ui.monitor.MonitorViewModel;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.MonitorSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import org.controlsfx.control.StatusBar;

/**
 * The window's last line: the group that is loading, a bar for each running load, and what is
 * loaded.
 */
final class StatusLine extends StatusBar {
  private static final int MOST_LOADS = 4;

  private final Workspace workspace;
  private final MonitorViewModel monitor;
  private final Gauge group = new Gauge(150, "group");
  private final Gauge unpacking = new Gauge(100, "group");
  private final List<Gauge> loads =
      Stream.generate(() -> new Gauge(56, "load")).limit(MOST_LOADS).toList();
  private final Label machine = new Label();
  private final Label memory = new Label();
  private final Label paused = Widgets.label("Paused", "flag");
  private final Label slow = Widgets.label("Slow disk is on", "flag");
  private final Latest<Long> cacheSize;
  private String cache = "";

  /** A name, a bar and some words. */
  private static final class Gauge extends HBox {
    final Label name = new Label();
    final ProgressBar bar = Widgets.styled(new ProgressBar(0), "small");
    final Label words = new Label();

    Gauge(double width, String styleClass) {
      Widgets.styled(this, "gauge", styleClass);
      bar.setPrefWidth(width);
      bar.setMinWidth(USE_PREF_SIZE);
      words.setMinWidth(USE_PREF_SIZE);
      Widgets.show(this, false);
      LazyContent.fillWhenVisible(this, name, bar, words);
    }

    void show(String title, double progress, String remark) {
      name.setText(title);
      bar.setProgress(progress);
      bar.setAccessibleText(title);
      words.setText(remark);
    }
  }

  StatusLine(Workspace workspace, MonitorActions actions) {
    this.workspace = workspace;
    monitor = actions.model();
    cacheSize =
        new Latest<>(
            workspace.disk(),
            workspace.pipeline().inbox(),
            bytes -> cache = " · cache " + Units.bytes(bytes));
    setId("status");
    setFocusTraversable(false);
    getLeftItems().addAll(unpacking, group);
    getLeftItems().addAll(loads);
    getRightItems().addAll(paused, slow, Widgets.shownWhile(machine, monitor.shown), memory);
    Stream.of(paused, slow, memory).forEach(label -> label.setMinWidth(USE_PREF_SIZE));
    group.setOnMouseClicked(event -> monitor.shown.set(true));
    paused.setOnMouseClicked(event -> actions.resume().run());
    Runnable refresh = new Throttle(this::refresh);
    Widgets.onChange(this::refresh, monitor.edition);
    workspace.library().changed().listen(refresh);
    workspace
        .pipeline()
        .compiler()
        .onUnpacking(
            (file, share) ->
                workspace
                    .pipeline()
                    .inbox()
                    .execute(
                        () -> {
                          Widgets.show(unpacking, share < 1);
                          unpacking.show("Opening " + Disk.name(file), share, "");
                        }));
    refresh.run();
  }

  private void refresh() {
    MonitorSource source = monitor.source();
    Optional<MonitorViewModel.GroupLine> loading =
        monitor.groups.get().stream().filter(line -> !line.group().isDone()).findFirst();
    Widgets.show(group, loading.isPresent());
    loading.ifPresent(
        line -> group.show(line.facts().name(), line.facts().progress(), line.words()));
    List<AssetStatus> running =
        source.statuses().running().stream()
            .filter(status -> !AssetPipeline.isSmall(status.id()) && !monitor.shown.get())
            .limit(MOST_LOADS)
            .toList();
    for (int i = 0; i < MOST_LOADS; i++) {
      Widgets.show(loads.get(i), i < running.size());
      if (i < running.size()) {
        loads.get(i).show(AssetPipeline.nameOf(running.get(i).id()), running.get(i).progress(), "");
      }
    }
    int unread = workspace.library().unread();
    setText(
        unread == 0 || loading.isPresent() || !running.isEmpty()
            ? ""
            : "Reading the assets' figures: " + Units.count(unread) + " to go");
    memory.setText(
        Units.count(source.statuses().countSettled()) + " loaded, " + Units.bytes(source.bytes()));
    Widgets.show(paused, source.isPaused());
    Widgets.show(slow, workspace.isSlowDisk());
    if (monitor.shown.get()) {
      Assets own = workspace.pipeline().assets();
      machine.setText(
          monitor.attached.get()
              ? ""
              : Math.min(own.busyWorkers(), own.workers())
                  + " of "
                  + Units.count(own.workers(), "worker")
                  + " busy"
                  + cache);
      cacheSize.request(workspace.pipeline().compiler().cache()::estimate);
    }
  }
}
