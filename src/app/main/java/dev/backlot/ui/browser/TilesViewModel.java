package dev.backlot.ui.browser;

import dev.backlot.asset.AssetStatus;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.search.Budget;
import dev.backlot.marks.FileMarks;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Throttle;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import dev.backlot.workspace.thumbnails.Thumbnails;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.util.Duration;

/** What the grid and the table show of each listed asset, and how. */
public final class TilesViewModel {
  private static final double TILE_STEP = 1.15;

  final BrowserViewModel browser;
  final Thumbnails thumbnails;
  final StringProperty sort = new SimpleStringProperty();
  final ObjectProperty<List<String>> columns = new SimpleObjectProperty<>();

  private final Library library;
  private final LoadStatuses statuses;
  private final BooleanProperty tableView = new SimpleBooleanProperty();
  private final BooleanProperty countsShown = new SimpleBooleanProperty();
  private final IntegerProperty tileSize = new SimpleIntegerProperty();
  private final List<Runnable> refreshListeners = new ArrayList<>();
  private List<Budget> budgets = List.of();
  private Map<CatalogEntry, String> namesakes = Map.of();

  public TilesViewModel(
      BrowserViewModel browser,
      Library library,
      LoadStatuses statuses,
      Thumbnails thumbnails,
      Settings settings,
      Executor background,
      Executor main) {
    this.browser = browser;
    this.library = library;
    this.statuses = statuses;
    this.thumbnails = thumbnails;
    tableView.set(settings.get(Setting.TABLE_VIEW));
    tableView.subscribe(table -> settings.set(Setting.TABLE_VIEW, table));
    sort.set(settings.get(Setting.SORT));
    sort.subscribe(column -> settings.set(Setting.SORT, column));
    tileSize.set(settings.get(Setting.TILE_SIZE));

    columns.set(settings.get(Setting.COLUMNS));
    columns.subscribe(terms -> settings.set(Setting.COLUMNS, terms));
    library.changed().listen(() -> budgets = library.view().budgets());
    Runnable refresh = new Throttle(() -> refreshListeners.forEach(Runnable::run));
    Stream.of(library.changed(), thumbnails.changed(), statuses.changed())
        .forEach(signal -> signal.listen(refresh));
    countsShown.subscribe(refresh);
    Latest<Map<CatalogEntry, String>> labels =
        new Latest<>(
            background,
            main,
            found -> {
              namesakes = found;
              refresh.run();
            });
    // After a pause, so as not to take a core from the search of the next letter.
    PauseTransition pause = new PauseTransition(Duration.millis(400));
    pause.setOnFinished(
        event -> {
          List<CatalogEntry> listed = browser.resultsProperty().get();
          labels.request(() -> Namesakes.of(listed));
        });
    browser.resultsProperty().addListener((property, before, after) -> pause.playFromStart());
  }

  public BooleanProperty tableViewProperty() {
    return tableView;
  }

  public IntegerProperty tileSizeProperty() {
    return tileSize;
  }

  /** Whether tiles show their reference counts, which matter once a group is held. */
  public BooleanProperty countsShownProperty() {
    return countsShown;
  }

  /** Makes tiles so many steps larger, or smaller. */
  public void resizeTiles(int steps) {
    long size = Math.round(tileSize.get() * Math.pow(TILE_STEP, steps));
    tileSize.set((int) Math.max(Setting.SMALLEST_TILE, Math.min(Setting.LARGEST_TILE, size)));
  }

  /** Returns an action for each measure, which shows or hides its column. */
  public List<Action> columnActions() {
    return Field.measures().stream()
        .map(
            measure ->
                new Action(
                    measure.title() + " column",
                    () -> {
                      List<String> terms = new ArrayList<>(columns.get());
                      if (!terms.remove(measure.term())) {
                        terms.add(measure.term());
                        tableView.set(true);
                      }
                      columns.set(terms);
                    },
                    columns.map(terms -> terms.contains(measure.term()))))
        .toList();
  }

  List<String> budgetsBrokenBy(CatalogEntry entry) {
    return budgets.stream().filter(budget -> budget.query().test(entry)).map(Budget::name).toList();
  }

  Optional<AssetStatus> status(CatalogEntry entry) {
    return statuses.of(entry.path());
  }

  /** Safe for any thread. */
  FileMarks marks(CatalogEntry entry) {
    return browser.formatsProperty().getValue().marks(entry, library.view().marks());
  }

  /** "FBX GLB OBJ", for a tile that stands for several files; else empty. */
  String formats(CatalogEntry entry) {
    List<CatalogEntry> files = browser.formatsProperty().getValue().files(entry);
    return files.size() < 2
        ? ""
        : files.stream()
            .map(file -> file.format().toUpperCase(Locale.ROOT))
            .distinct()
            .sorted()
            .collect(Collectors.joining(" "));
  }

  /** Returns the folder that tells an asset from others of its name, if there are any. */
  String distinction(CatalogEntry entry) {
    return namesakes.getOrDefault(entry, "");
  }

  /** Returns an asset's folder from the place's root, or with its own root's name. */
  String folder(CatalogEntry entry) {
    return library.place().root().isPresent() ? entry.folder() : entry.folderInLibrary();
  }

  /** Calls back when what tiles and rows show may have changed. */
  void onRefresh(Runnable listener) {
    refreshListeners.add(listener);
  }
}
