package dev.backlot.ui.shell;

import dev.backlot.asset.AssetId;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.monitor.MonitorPane;
import dev.backlot.ui.sidebar.GroupsViewModel;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.HeldAssets;
import java.util.List;
import java.util.Optional;

/** Loading, pinning, unloading and reloading: of the monitor's selection, or else the browser's. */
final class AssetActions {
  private final Workspace workspace;
  private final HeldAssets held;
  private final BrowserViewModel browser;
  private final PreviewFeed feed;
  private final GroupsViewModel groups;

  private final Dialogs dialogs;
  private Optional<MonitorPane> monitor = Optional.empty();

  AssetActions(
      Workspace workspace,
      BrowserViewModel browser,
      PreviewFeed feed,
      GroupsViewModel groups,
      Dialogs dialogs) {
    this.workspace = workspace;
    this.held = workspace.held();
    this.browser = browser;
    this.feed = feed;
    this.groups = groups;

    this.dialogs = dialogs;
  }

  void attach(MonitorPane pane) {
    monitor = Optional.of(pane);
  }

  /** Asks for a name, and queues the selection or all that is listed. */
  void loadGroup() {
    browser.whenAnswered(() -> askForGroup(browser.selection().rows()));
  }

  /** Asks for a name, and queues all that is listed. */
  void loadPlace() {
    browser.whenAnswered(() -> askForGroup(List.of()));
  }

  private void askForGroup(List<CatalogEntry> selected) {
    List<CatalogEntry> listed = browser.resultsProperty().get();
    dialogs.askForGroup(
        groups.freeName(browser.placeProperty().get().title()),
        selected.size(),
        listed.size(),
        groups::replaces,
        choice -> {
          List<CatalogEntry> members = choice.onlySelected() ? selected : listed;
          groups.submit(
              choice.name(), members.stream().map(CatalogEntry::path).toList(), choice.save());
          monitor.ifPresent(MonitorPane::showQueue);
        });
  }

  /**
   * Unloads at once, and then says which other assets still hold these, and offers to unload them
   * too.
   */
  void unload() {
    List<AssetId<?>> ids =
        subject().stream().filter(id -> workspace.statuses().of(id).isPresent()).toList();
    held.unload(ids);
    List<AssetId<?>> dependants = workspace.statuses().dependants(ids);
    if (!dependants.isEmpty()) {
      dialogs.offerToUnload(
          ids, dependants, held.bytesFreedBy(dependants), () -> held.unload(dependants));
    }
  }

  void unloadAll() {
    held.unloadAll();
  }

  void reload() {
    List<AssetId<?>> ofGame = monitor.map(MonitorPane::selectedAssets).orElse(List.of());
    if (workspace.monitored().game().isPresent() && !ofGame.isEmpty()) {
      workspace.monitored().source().reload(ofGame);
      return;
    }
    List<AssetId<?>> ids = subject();
    if (feed.unloadedProperty().get() && chosenInMonitor().isEmpty()) {
      feed.holdSelection();
    }
    ids.forEach(workspace.pipeline().assets()::reload);
  }

  /** Pins them all, or unpins them if they all are. */
  void togglePin() {
    List<AssetId<?>> ids = subject();
    boolean pin = !ids.stream().allMatch(held::isPinned);
    ids.forEach(id -> held.setPinned(id, pin));
  }

  private List<AssetId<?>> subject() {
    List<AssetId<?>> chosen = chosenInMonitor();
    return !chosen.isEmpty()
        ? chosen
        : browser.selection().stream()
            .<AssetId<?>>map(entry -> workspace.pipeline().idOf(entry.path(), entry.kind()))
            .toList();
  }

  private List<AssetId<?>> chosenInMonitor() {
    return monitor
        .filter(pane -> workspace.monitored().game().isEmpty())
        .map(MonitorPane::selectedAssets)
        .orElse(List.of());
  }
}
