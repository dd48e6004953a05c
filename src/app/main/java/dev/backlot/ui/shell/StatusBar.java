package dev.backlot.ui.shell;

import dev.backlot.asset.Assets;
import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.Workspace;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** The window's last line: assets, workers, memory and cache, and flags for what holds loads up. */
final class StatusBar extends HBox {
  private final Workspace workspace;
  private final Label assets = new Label();
  private final Label workers = new Label();
  private final Label memory = new Label();
  private final Label cache = new Label();
  private final Label reading = new Label();
  private final Label paused = Widgets.label("Paused", "flag");
  private final Label slow = Widgets.label("Slow disk is on", "flag");
  private final Latest<Long> cacheSize;

  StatusBar(Workspace workspace) {
    this.workspace = workspace;
    cacheSize =
        new Latest<>(
            workspace.disk(),
            workspace.pipeline().inbox(),
            bytes -> cache.setText("cache " + Units.bytes(bytes)));
    getStyleClass().add("status-bar");
    getChildren().addAll(assets, workers, memory, cache, Widgets.spring(), reading, paused, slow);
    Runnable refresh = new Throttle(this::refresh);
    workspace.statuses().changed().listen(refresh);
    workspace.library().changed().listen(refresh);
    refresh.run();
  }

  private void refresh() {
    Assets loader = workspace.pipeline().assets();
    List<Catalog> here = workspace.library().here();
    assets.setText(
        here.isEmpty()
            ? "No folder"
            : Units.count(
                here.stream().mapToInt(catalog -> catalog.contents().entries().size()).sum(),
                "file"));
    int busy = loader.busyWorkers();
    workers.setText(
        Math.min(busy, loader.workers())
            + " of "
            + Units.count(loader.workers(), "worker")
            + " busy"
            + (busy > loader.workers() ? ", and the selection's" : ""));
    memory.setText(Units.bytes(loader.bytes()) + " loaded");
    int unread = workspace.library().unread();
    reading.setText(unread == 0 ? "" : "Reading facts: " + Units.count(unread) + " to go");
    Widgets.show(paused, loader.isPaused());
    Widgets.show(slow, workspace.isSlowDisk());
    cacheSize.request(workspace.pipeline().compiler().cache()::estimate);
  }
}
