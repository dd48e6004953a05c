package dev.backlot.ui.shell;

import dev.backlot.asset.AssetId;
import dev.backlot.catalog.entry.Entry;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.monitor.MonitorPane;
import dev.backlot.ui.sidebar.GroupsViewModel;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.Holdings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Loading, pinning, unloading and reloading: of the monitor's selection, or else the browser's. */
final class AssetActions implements Shell {
  private final Workspace workspace;
  private final Holdings holdings;
  private final BrowserViewModel browser;
  private final PreviewFeed feed;
  private final GroupsViewModel groups;
  private final FileActions files;
  private final Dialogs dialogs;
  private Optional<MonitorPane> monitor = Optional.empty();

  AssetActions(
      Workspace workspace,
      BrowserViewModel browser,
      PreviewFeed feed,
      GroupsViewModel groups,
      FileActions files,
      Dialogs dialogs) {
    this.workspace = workspace;
    this.holdings = workspace.holdings();
    this.browser = browser;
    this.feed = feed;
    this.groups = groups;
    this.files = files;
    this.dialogs = dialogs;
  }

  void attach(MonitorPane pane) {
    monitor = Optional.of(pane);
  }

  @Override
  public void reveal(Path file) {
    files.open(file);
  }

  @Override
  public void confirm(String question, String verb, Runnable action) {
    dialogs.confirm(question, verb, action);
  }

  @Override
  public void locate() {
    files.locate();
  }

  /** Asks for a name, and queues the selection or all that is listed. */
  void loadGroup() {
    String scope = browser.scopeProperty().get();
    String folder =
        scope.isEmpty()
            ? workspace.catalog().map(open -> open.contents().tree().name()).orElse("group")
            : scope.substring(scope.lastIndexOf('/') + 1);
    List<Entry> selected = browser.selection().rows();
    List<Entry> listed = browser.resultsProperty().get();
    dialogs.askForGroup(
        groups.freeName(folder),
        selected.size(),
        listed.size(),
        groups::isTaken,
        choice -> {
          List<Entry> members = choice.onlySelected() ? selected : listed;
          groups.submit(choice.name(), members.stream().map(Entry::path).toList(), choice.save());
          monitor.ifPresent(MonitorPane::showQueue);
        });
  }

  /**
   * Unloads at once, and then says which other assets still hold these, and offers to unload them
   * too.
   */
  void unload() {
    List<AssetId<?>> ids =
        subject().stream().filter(id -> workspace.roster().of(id).isPresent()).toList();
    holdings.unload(ids);
    List<AssetId<?>> dependants = holdings.dependants(ids);
    if (!dependants.isEmpty()) {
      dialogs.offerToUnload(
          ids, dependants, holdings.bytesFreedBy(dependants), () -> holdings.unload(dependants));
    }
  }

  void unloadAll() {
    holdings.unloadAll();
  }

  void reload() {
    List<AssetId<?>> ids = subject();
    if (feed.unloadedProperty().get() && chosenInMonitor().isEmpty()) {
      feed.holdSelection();
    }
    ids.forEach(workspace.library().assets()::reload);
  }

  /** Pins them all, or unpins them if they all are. */
  void togglePin() {
    List<AssetId<?>> ids = subject();
    boolean pin = !ids.stream().allMatch(holdings::isPinned);
    ids.forEach(id -> holdings.setPinned(id, pin));
  }

  private List<AssetId<?>> subject() {
    List<AssetId<?>> chosen = chosenInMonitor();
    return !chosen.isEmpty()
        ? chosen
        : browser.selection().stream()
            .<AssetId<?>>map(entry -> workspace.library().idOf(entry.path(), entry.kind()))
            .toList();
  }

  private List<AssetId<?>> chosenInMonitor() {
    return monitor.map(MonitorPane::selectedAssets).orElse(List.of());
  }
}
