package dev.backlot.ui.browser;

import dev.backlot.asset.AssetStatus;
import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.TableExport;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.problems.Survey;
import dev.backlot.catalog.scan.Contents;
import dev.backlot.catalog.search.Query;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Order;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Statuses;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Units;
import dev.backlot.workspace.OpenFolder;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import dev.backlot.workspace.thumbnails.Thumbnails;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The assets of the open folder that are in scope and match the search, in the chosen order. */
public final class BrowserViewModel {
  private static final double TILE_STEP = 1.15;
  private static final int RECENT_OFFERED = 5;

  private final OpenFolder opened;
  private final LoadStatuses statuses;
  private final Thumbnails thumbnails;
  private final Settings settings;
  private final BooleanProperty selectsFirst = new SimpleBooleanProperty(true);
  private final Latest<Found> searches;
  private final Selection<CatalogEntry> selection = new Selection<>();
  private final StringProperty search = new SimpleStringProperty("");
  private final StringProperty scope = new SimpleStringProperty("");
  private final BooleanProperty tableView = new SimpleBooleanProperty();
  private final IntegerProperty tileSize = new SimpleIntegerProperty();
  private final ReadOnlyObjectWrapper<List<CatalogEntry>> results =
      new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<Summary> summary =
      new ReadOnlyObjectWrapper<>(new Summary(Progress.NO_FOLDER, "", ""));
  private final List<Runnable> refreshListeners = new ArrayList<>();
  private final List<Runnable> scopeListeners = new ArrayList<>();
  private Optional<Order<CatalogEntry>> order = Optional.empty();
  private @Nullable Catalog catalog;
  private @Nullable Path toReveal;
  private Optional<Path> vanished = Optional.empty();
  private String answered = "";
  private boolean selectFirst;

  private boolean followsLoader;

  /** How far the result can be trusted. */
  enum Progress {
    NO_FOLDER,
    SCANNING,
    PARTIAL,
    WHOLE
  }

  /** The line under the grid, and what is wrong with the search, if anything. */
  record Summary(Progress progress, String text, String mistake) {}

  private record Found(
      Catalog catalog,
      String request,
      List<CatalogEntry> entries,
      Summary summary,
      boolean followsLoader) {}

  /** Searches and sorts on the given executor. */
  public BrowserViewModel(
      OpenFolder opened,
      LoadStatuses statuses,
      Thumbnails thumbnails,
      Settings settings,
      Executor background,
      Executor main) {
    this.opened = opened;
    this.statuses = statuses;
    this.thumbnails = thumbnails;
    this.settings = settings;
    searches = new Latest<>(background, main, this::take);
    selectsFirst.addListener((property, before, after) -> find());
    tableView.set(settings.get(Setting.TABLE_VIEW));
    tableView.subscribe(table -> settings.set(Setting.TABLE_VIEW, table));
    tileSize.set(settings.get(Setting.TILE_SIZE));
    search.addListener((property, before, after) -> rescope());
    scope.addListener((property, before, after) -> rescope());

    selection.onChange(change -> vanished = Optional.empty());

    Runnable refresh = new Throttle(this::refresh);
    opened.changed().listen(this::followFolder);
    opened.changed().listen(refresh);
    thumbnails.changed().listen(refresh);
    statuses.changed().listen(refresh);
  }

  public Selection<CatalogEntry> selection() {
    return selection;
  }

  public StringProperty searchProperty() {
    return search;
  }

  /** The subfolder that is listed, with all below it; empty for the open folder. */
  public StringProperty scopeProperty() {
    return scope;
  }

  public BooleanProperty tableViewProperty() {
    return tableView;
  }

  public IntegerProperty tileSizeProperty() {
    return tileSize;
  }

  public ReadOnlyObjectProperty<List<CatalogEntry>> resultsProperty() {
    return results.getReadOnlyProperty();
  }

  /** Makes tiles so many steps larger, or smaller. */
  public void resizeTiles(int steps) {
    long size = Math.round(tileSize.get() * Math.pow(TILE_STEP, steps));
    tileSize.set((int) Math.max(Setting.SMALLEST_TILE, Math.min(Setting.LARGEST_TILE, size)));
  }

  /** Selects a file as soon as it is listed, widening the scope and the search if need be. */
  public void reveal(Path file) {
    toReveal = file;
    find();
  }

  /** Whether a folder's first asset is selected unasked. While false, that waits. */
  public BooleanProperty selectsFirstProperty() {
    return selectsFirst;
  }

  /** Returns whether the results are for the search and the scope as they stand. */
  public boolean isAnswered() {
    return answered.equals(request());
  }

  /** Returns whether the scan is over and the results answer the search as it stands. */
  public boolean isSettled() {
    return searches.isIdle()
        && opened.catalog().orElse(null) == catalog
        && toReveal == null
        && selectsFirst.get()
        && summary.get().progress() != Progress.SCANNING;
  }

  /** Returns an asset's row of the table. Safe for any thread. */
  public TableExport.Row row(CatalogEntry entry) {
    Optional<AssetStatus> status = status(entry);
    return new TableExport.Row(
        entry,
        status.map(Statuses::state).orElse(hasFailed(entry) ? "failed" : ""),
        status.map(AssetStatus::count).orElse(0),
        status.map(AssetStatus::bytes).orElse(0L));
  }

  ReadOnlyObjectProperty<Summary> summaryProperty() {
    return summary.getReadOnlyProperty();
  }

  Optional<AssetStatus> status(CatalogEntry entry) {
    return statuses.of(entry.path());
  }

  static boolean hasFailed(CatalogEntry entry) {
    return entry.facts().orElse(null) instanceof Facts.Failed;
  }

  boolean hasSubfolders() {
    return catalog != null && !catalog.contents().tree().children().isEmpty();
  }

  List<Path> recentFolders() {
    return settings.paths(Setting.RECENT_FOLDERS).stream().limit(RECENT_OFFERED).toList();
  }

  Thumbnails thumbnails() {
    return thumbnails;
  }

  void inView(List<CatalogEntry> entries, double pixels) {
    thumbnails.want(entries, pixels);
  }

  void sortBy(Optional<Order<CatalogEntry>> chosen) {
    order = chosen;
    find();
  }

  /** Calls back when what tiles and rows show may have changed. */
  void onRefresh(Runnable listener) {
    refreshListeners.add(listener);
  }

  /** Calls back when the user has asked for another list, which is then shown from its top. */
  void onScopeChange(Runnable listener) {
    scopeListeners.add(listener);
  }

  private void refresh() {
    if (followsLoader) {
      find();
    }
    refreshListeners.forEach(Runnable::run);
  }

  private void followFolder() {
    Catalog open = opened.catalog().orElse(null);
    if (open != catalog) {
      catalog = open;
      selectFirst = true;
      list(List.of());
      summary.set(new Summary(Progress.SCANNING, "Scanning…", ""));
      scope.set("");
      search.set("");
    }
    find();
  }

  private void rescope() {
    scopeListeners.forEach(Runnable::run);
    find();
  }

  private String request() {
    return scope.get() + "\n" + search.get();
  }

  private void find() {
    Catalog open = catalog;
    if (open != null) {
      String request = request();
      String folder = scope.get();
      String text = search.get();
      Optional<Order<CatalogEntry>> sort = order;
      List<CatalogEntry> shown = results.get();
      searches.request(
          () -> {
            Contents contents = open.contents();
            Survey survey = open.survey();
            Query query = new Query(text, survey, entry -> statuses.isLoaded(entry.path()));
            List<CatalogEntry> inScope =
                folder.isEmpty()
                    ? contents.entries()
                    : contents.entries().stream().filter(entry -> entry.isWithin(folder)).toList();
            List<CatalogEntry> matches = inScope.stream().filter(query).toList();
            List<CatalogEntry> sorted = sort.map(by -> by.sorted(matches)).orElse(matches);
            return new Found(
                open,
                request,
                sorted.equals(shown) ? shown : sorted,
                summarize(
                    matches.size(), inScope.size(), contents, survey, query, sort.isPresent()),
                query.usesLoader() || sort.isPresent());
          });
    }
  }

  private static Summary summarize(
      int matches, int all, Contents contents, Survey survey, Query query, boolean sorted) {
    String count =
        (matches == all ? "" : Units.count(matches) + " of ") + Units.count(all, "asset");
    String mistake =
        query.mistakes().stream().findFirst().map(first -> first + " It is ignored.").orElse("");
    if (contents.scanning()) {
      return new Summary(Progress.SCANNING, count + " so far · scanning…", mistake);
    }
    int unread = contents.entries().size() - survey.known();
    return (query.usesFacts() || sorted) && unread > 0
        ? new Summary(
            Progress.PARTIAL,
            count + " · partial, " + Units.count(unread) + " not read yet",
            mistake)
        : new Summary(Progress.WHOLE, count, mistake);
  }

  private void take(Found found) {
    if (found.catalog() != catalog) {
      return;
    }
    followsLoader = found.followsLoader();
    answered = found.request();
    list(found.entries());
    summary.set(found.summary());
    if (searches.isIdle() && isAnswered()) {
      selectWhatIsDue(found);
    }
  }

  private void list(List<CatalogEntry> entries) {
    if (entries != results.get()) {
      Optional<Path> lead = selection.lead().map(CatalogEntry::path);
      results.set(entries);
      selection.relist(entries);

      Catalog open = catalog;
      if (open != null && lead.isPresent() && open.find(lead.get()).isEmpty()) {
        vanished = lead;
      }
      // Some exporters delete a file, work for a while, and only then write it.
      if (open != null && selection.lead().isEmpty()) {
        vanished.flatMap(open::find).ifPresent(selection::select);
      }
    }
  }

  private void selectWhatIsDue(Found found) {
    boolean scanned = found.summary().progress() != Progress.SCANNING;
    Path file = toReveal;
    if (file != null && opened.catalog().equals(Optional.of(found.catalog()))) {
      selectFirst = false;
      Optional<CatalogEntry> entry = found.catalog().find(file);
      if (entry.isPresent() && selection.select(entry.get())) {
        toReveal = null;
      } else if (entry.isPresent() && !(scope.get().isEmpty() && search.get().isEmpty())) {
        scope.set("");
        search.set("");
      } else if (scanned) {
        toReveal = null;
      }
    } else if (selectFirst && scanned && selectsFirst.get()) {
      selectFirst = false;
      if (selection.lead().isEmpty()) {
        List<CatalogEntry> all = found.entries();
        all.stream()
            .filter(entry -> entry.kind() == AssetKind.MODEL)
            .findFirst()
            .or(() -> all.stream().findFirst())
            .ifPresent(selection::select);
      }
    }
  }
}
