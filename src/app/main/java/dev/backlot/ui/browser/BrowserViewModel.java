package dev.backlot.ui.browser;

import dev.backlot.asset.AssetStatus;
import dev.backlot.base.Disk;
import dev.backlot.catalog.TableExport;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.catalog.search.Query;
import dev.backlot.ui.browser.History.Visit;
import dev.backlot.ui.browser.Summary.Progress;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Order;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Throttle;
import dev.backlot.workspace.library.FormatChoice;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.LibraryView;
import dev.backlot.workspace.library.Place;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.Statuses;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The assets of the place that match the search, in the chosen order, and which are selected. */
public final class BrowserViewModel {
  /** Of a larger selection, Back and the next start bring back only so many. */
  private static final int SELECTED_KEPT = 1000;

  private final Library library;
  private final LoadStatuses statuses;
  private final Settings settings;
  private final Latest<Answer> searches;
  private final Selection<CatalogEntry> selection = new Selection<>();
  private final History history = new History(this::here, this::show);
  private final ReadOnlyObjectWrapper<Place> place = new ReadOnlyObjectWrapper<>(Place.NOWHERE);
  private final StringProperty search = new SimpleStringProperty("");
  private final ObjectProperty<FormatChoice> formats = new SimpleObjectProperty<>();
  private final BooleanProperty selectsFirst = new SimpleBooleanProperty(true);
  private final ReadOnlyObjectWrapper<List<CatalogEntry>> results =
      new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<Summary> summary =
      new ReadOnlyObjectWrapper<>(Summary.NO_FOLDER);
  private final List<Runnable> scopeListeners = new ArrayList<>();
  private final List<Runnable> waitingForAnswer = new ArrayList<>();
  private Optional<Order<CatalogEntry>> order = Optional.empty();
  private Request answered;
  private List<Path> toSelect = List.of();
  private boolean mayWiden;
  private boolean selectFirst;
  private boolean followsLoader;
  private boolean followsFacts;
  private int searched;
  private int guesses;
  private int blank;
  private Function<CatalogEntry, String> why = entry -> "";

  private record Request(Place place, String search, FormatChoice formats) {}

  private record Answer(
      Request request,
      List<CatalogEntry> entries,
      Summary summary,
      Query typed,
      boolean followsFacts,
      boolean followsLoader) {}

  /** Searches and sorts on the background executor. */
  public BrowserViewModel(
      Library library,
      LoadStatuses statuses,
      Settings settings,
      Executor background,
      Executor main) {
    this.library = library;
    this.statuses = statuses;
    this.settings = settings;
    searches = new Latest<>(background, main, this::take);
    applyFormatSettings();
    answered = request();

    search.addListener((property, before, after) -> rescope());
    formats.addListener((property, before, after) -> find());
    selectsFirst.addListener((property, before, after) -> find());
    library
        .changed()
        .listen(
            () -> {
              int blankNow =
                  library.view().catalogs().values().stream()
                      .mapToInt(catalog -> catalog.findings().blank())
                      .sum();
              boolean fewer = blankNow != blank;
              blank = blankNow;
              if (fewer
                  || followsFacts
                  || searched != library.edition()
                  || !toSelect.isEmpty()
                  || selectFirst
                  || !isSettled()) {
                find();
              }
            });
    statuses
        .changed()
        .listen(
            new Throttle(
                () -> {
                  if (followsLoader) {
                    find();
                  }
                }));
  }

  public Selection<CatalogEntry> selection() {
    return selection;
  }

  public History history() {
    return history;
  }

  public ReadOnlyObjectProperty<Place> placeProperty() {
    return place.getReadOnlyProperty();
  }

  public StringProperty searchProperty() {
    return search;
  }

  public ObservableValue<FormatChoice> formatsProperty() {
    return formats;
  }

  /** The matches, and then the guesses. */
  public ReadOnlyObjectProperty<List<CatalogEntry>> resultsProperty() {
    return results.getReadOnlyProperty();
  }

  /** Returns the results without the guesses. */
  public List<CatalogEntry> matches() {
    return results.get().subList(0, Math.max(0, results.get().size() - guesses));
  }

  @Nullable CatalogEntry firstGuess() {
    return guesses == 0 ? null : results.get().get(matches().size());
  }

  /** Returns why a listed asset is guessed; empty for a match. */
  String why(CatalogEntry entry) {
    return guesses == 0 ? "" : why.apply(entry);
  }

  /** Changes when a search's answer has come, if that reads differently from the last. */
  public Observable answersProperty() {
    return summary;
  }

  /** Whether a place's first asset is selected unasked. While false, that waits. */
  public BooleanProperty selectsFirstProperty() {
    return selectsFirst;
  }

  /** Puts the settings for a model's several formats into effect. */
  public void applyFormatSettings() {
    formats.set(
        new FormatChoice(
            !settings.get(Setting.SEPARATE_FORMATS),
            settings.get(Setting.PREFERRED_FORMAT),
            Set.of()));
  }

  /** Lists another place, under the same search. */
  public void go(Place next) {
    if (!next.equals(place.get())) {
      history.leave();
      show(new Visit(next, search.get(), List.of()));
    }
  }

  /** Lists all of a folder or a zip, whether or not it is in the library. */
  public void open(Path root) {
    history.leave();
    show(new Visit(Place.folder(root, ""), "", List.of()));
    settings.remember(Setting.RECENT_FOLDERS, root);
  }

  /**
   * Selects a file as soon as it is listed, clearing the search and going to its root if need be.
   */
  public void reveal(Path file) {
    if (selection.lead().filter(lead -> lead.path().equals(file)).isEmpty()
        && toSelect.isEmpty()
        && !selectFirst) {
      history.leave();
    }
    toSelect = List.of(file);
    mayWiden = true;
    find();
  }

  /** Searches all that surrounds some files, and selects those that are found. */
  public void searchAround(List<Path> files, String text) {
    List<Path> roots = library.view().marks().roots();
    history.leave();
    show(
        new Visit(
            place
                .get()
                .root()
                .filter(root -> !roots.contains(root))
                .map(root -> Place.folder(root, ""))
                .orElse(roots.isEmpty() ? place.get() : Place.EVERYTHING),
            text,
            files));
  }

  /** Goes back to where the window was when it was last closed. */
  public void restore() {
    Visit last = Visit.of(settings.get(Setting.LAST_VISIT));
    if (last.place().kind() == Place.Kind.GROUP) {
      leaveGroup();
    } else {
      show(last);
    }
  }

  /** Goes from a group that is no longer held to the folder that was opened last. */
  public void leaveGroup() {
    show(
        new Visit(
            recentFolders().stream()
                .findFirst()
                .map(folder -> Place.folder(folder, ""))
                .orElse(Place.FAVOURITES),
            "",
            List.of()));
  }

  public void save() {
    settings.set(Setting.LAST_VISIT, here().stored());
  }

  /** Runs an action that needs the results for what has been typed, at once or when they come. */
  public void whenAnswered(Runnable action) {
    if (isAnswered()) {
      action.run();
    } else {
      waitingForAnswer.add(action);
    }
  }

  /** Runs an action once what is to be revealed has been selected, or given up. */
  public void whenRevealed(Runnable action) {
    if (toSelect.isEmpty()) {
      action.run();
    } else {
      waitingForAnswer.add(() -> whenRevealed(action));
    }
  }

  /** Returns whether the results are for the place and the search as they stand. */
  public boolean isAnswered() {
    return answered.equals(request());
  }

  /** Returns whether the scan is over and the results answer the search as it stands. */
  public boolean isSettled() {
    return searches.isIdle()
        && isAnswered()
        && toSelect.isEmpty()
        && selectsFirst.get()
        && summary.get().progress() != Progress.SCANNING;
  }

  /** Returns an asset's row of the table. Safe for any thread. */
  public TableExport.Row row(CatalogEntry entry) {
    Optional<AssetStatus> status = statuses.of(entry.path());
    return new TableExport.Row(
        entry,
        status.map(Statuses::state).orElse(hasFailed(entry) ? "failed" : ""),
        status.map(AssetStatus::count).orElse(0));
  }

  ReadOnlyObjectProperty<Summary> summaryProperty() {
    return summary.getReadOnlyProperty();
  }

  static boolean hasFailed(CatalogEntry entry) {
    return entry.facts().orElse(null) instanceof Facts.Failed;
  }

  boolean hasSubfolders() {
    return place.get().root().isEmpty()
        || library.here().stream()
            .anyMatch(catalog -> !catalog.contents().tree().children().isEmpty());
  }

  /** Tells whether the library has more to search than this place. */
  boolean canSearchWider() {
    return place.get().kind() != Place.Kind.EVERYTHING && !library.view().marks().roots().isEmpty();
  }

  /** Returns why the place's own root cannot be listed. */
  Optional<String> whyUnreadable() {
    return library.here().stream()
        .flatMap(
            catalog ->
                catalog.contents().unreadable().stream()
                    .filter(problem -> problem.path().equals(catalog.root())))
        .map(Problem::message)
        .findFirst();
  }

  public List<Path> recentFolders() {
    return settings.paths(Setting.RECENT_FOLDERS);
  }

  void sortBy(Optional<Order<CatalogEntry>> chosen) {
    order = chosen;
    find();
  }

  /** Calls back when the user has asked for another list, which is then shown from its top. */
  void onScopeChange(Runnable listener) {
    scopeListeners.add(listener);
  }

  private Visit here() {
    List<Path> selected =
        Stream.concat(selection.lead().stream(), selection.stream())
            .distinct()
            .limit(SELECTED_KEPT)
            .map(CatalogEntry::path)
            .toList();
    return new Visit(place.get(), search.get(), toSelect.isEmpty() ? selected : toSelect);
  }

  private void show(Visit visit) {
    toSelect = visit.selection();
    mayWiden = false;
    // With nothing selected, a group is shown on the floor.
    selectFirst = !List.of(Place.Kind.GROUP, Place.Kind.PROBLEMS).contains(visit.place().kind());
    if (!selectFirst) {
      selection.clear();
    }
    library.go(visit.place());
    place.set(visit.place());
    search.set(visit.search());
    rescope();
  }

  private void rescope() {
    scopeListeners.forEach(Runnable::run);
    find();
  }

  private Request request() {
    return new Request(place.get(), search.get(), formats.get());
  }

  private void find() {
    Request request = request();
    Optional<Order<CatalogEntry>> sort = order;
    List<CatalogEntry> shown = results.get();
    // Asked before the search reads the listings, so that "whole" is never said of a part.
    Progress progress =
        request.place().kind() == Place.Kind.NOWHERE
            ? Progress.NO_FOLDER
            : library.isScanning()
                ? Progress.SCANNING
                : request.place().root().isPresent()
                        && library.here().stream().anyMatch(catalog -> catalog.contents().away())
                    ? Progress.AWAY
                    : Progress.WHOLE;
    int unread = library.unread();
    int undescribed = library.undescribed();
    searched = library.edition();
    searches.request(
        () -> {
          LibraryView.Found found =
              library
                  .view()
                  .search(
                      request.place(),
                      request.search(),
                      request.formats(),
                      entry -> statuses.isLoaded(entry.path()));
          List<CatalogEntry> sorted = new ArrayList<>();
          Stream.of(found.results().matches(), found.results().guesses())
              .forEach(some -> sorted.addAll(sort.map(by -> by.sorted(some)).orElse(some)));
          boolean needsFacts =
              sort.isPresent() || found.queries().stream().anyMatch(Query::usesFacts);
          return new Answer(
              request,
              sorted.equals(shown) ? shown : sorted,
              progress == Progress.NO_FOLDER
                  ? Summary.NO_FOLDER
                  : Summary.of(found, progress, needsFacts ? unread : 0, undescribed),
              found.typed(),
              needsFacts,
              sort.isPresent() || found.queries().stream().anyMatch(Query::usesLoader));
        });
  }

  private void take(Answer answer) {
    if (!answer.request().place().equals(place.get())) {
      return;
    }
    followsLoader = answer.followsLoader();
    followsFacts = answer.followsFacts();
    answered = answer.request();
    guesses = answer.summary().guesses();
    selection.setExtras(guesses);
    why = answer.typed()::why;
    if (answer.entries() != results.get()) {
      results.set(answer.entries());
      // By path, because some exporters delete a file, work for a while, and only then write it.
      UnaryOperator<CatalogEntry> first =
          entry ->
              entry.hasOtherFormats() && answered.formats().merged()
                  ? entry.formats().get(0)
                  : entry;
      selection.relist(
          answer.entries(),
          entry -> first.apply(entry).path(),
          entry -> first.apply(entry).pathHash());
    }
    summary.set(answer.summary());
    if (isAnswered()) {
      selectWhatIsDue(answer.entries(), answer.summary().progress() != Progress.SCANNING);
      List<Runnable> due = List.copyOf(waitingForAnswer);
      waitingForAnswer.clear();
      due.forEach(this::whenAnswered);
    }
  }

  private void selectWhatIsDue(List<CatalogEntry> listed, boolean scanned) {
    if (!toSelect.isEmpty()) {
      List<CatalogEntry> entries =
          toSelect.stream().flatMap(file -> library.find(file).stream()).toList();
      CatalogEntry lead = entries.isEmpty() ? null : entries.get(0);
      if (lead != null && listed.contains(lead) && (scanned || entries.size() == toSelect.size())) {
        toSelect = List.of();
        selectFirst = false;
        selection.select(entries);
      } else if (lead != null
          && lead.hasOtherFormats()
          && !formats.get().picked().contains(lead.path())) {
        formats.set(formats.get().picking(lead));
      } else if (lead != null && mayWiden) {
        widenTo(lead.path());
      } else if (scanned && searches.isIdle()) {
        toSelect = List.of();
      }
    }
    if (toSelect.isEmpty() && selectFirst && scanned && selectsFirst.get()) {
      selectFirst = false;
      if (selection.lead().isEmpty()) {
        listed.stream()
            .filter(entry -> entry.kind() == AssetKind.MODEL)
            .findFirst()
            .or(() -> listed.stream().findFirst())
            .ifPresent(selection::select);
      }
    }
  }

  private void widenTo(Path file) {
    Path root =
        Stream.concat(place.get().root().stream(), library.view().catalogs().keySet().stream())
            .filter(file::startsWith)
            .findFirst()
            .orElse(Disk.parent(file));
    show(new Visit(Place.folder(root, ""), "", List.of(file)));
  }
}
