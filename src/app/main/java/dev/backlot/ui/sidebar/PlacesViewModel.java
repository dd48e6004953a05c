package dev.backlot.ui.sidebar;

import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.facts.Units;
import dev.backlot.marks.Mark;
import dev.backlot.marks.Marks;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.monitor.MonitorViewModel;
import dev.backlot.ui.problems.ProblemsViewModel;
import dev.backlot.workspace.library.FormatChoice;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.LibraryView;
import dev.backlot.workspace.library.Place;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.Statuses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The sidebar's places, in sections. One that is empty has no heading. */
public final class PlacesViewModel {
  final ObjectProperty<List<PlaceRow>> rows = new SimpleObjectProperty<>(List.of());
  private final Library library;
  private final MonitorViewModel monitor;
  private final ProblemsViewModel problems;
  private Map<Place, Integer> counts = Map.of();

  public PlacesViewModel(
      Library library,
      LoadStatuses statuses,
      MonitorViewModel monitor,
      ProblemsViewModel problems,
      ObservableValue<FormatChoice> formats,
      Executor background,
      Executor main) {
    this.monitor = monitor;
    this.problems = problems;
    Widgets.onChange(
        new Throttle(this::refresh, Duration.millis(250)), monitor.groups, problems.listed);
    this.library = library;
    Latest<Map<Place, Integer>> counting =
        new Latest<>(
            background,
            main,
            found -> {
              counts = found;
              refresh();
            });
    Runnable count =
        new Throttle(
            () -> {
              FormatChoice choice = formats.getValue();
              counting.request(
                  () -> library.view().counts(choice, entry -> statuses.isLoaded(entry.path())));
            },
            Duration.millis(300));
    library.changed().listen(this::refresh);
    library.changed().listen(count);
    formats.addListener((property, before, after) -> count.run());
    statuses
        .changed()
        .listen(
            () -> {
              if (library.view().searchesUseLoader()) {
                count.run();
              }
            });
  }

  private void refresh() {
    LibraryView view = library.view();
    Marks marks = view.marks();
    List<PlaceRow> next = new ArrayList<>();
    if (marks.roots().size() > 1) {
      int all =
          view.catalogsOf(Place.EVERYTHING).stream()
              .mapToInt(catalog -> catalog.contents().entries().size())
              .sum();
      next.add(
          new PlaceRow(
              Place.EVERYTHING,
              Feather.GRID,
              Place.EVERYTHING.title(),
              Units.count(all),
              false,
              null));
    }
    marks.roots().forEach(root -> addRoot(view, root, next));
    next.add(counted(Place.FAVOURITES, Feather.STAR));
    ProblemsViewModel.Listed listed = problems.listed.get();
    int figure = listed.errors() > 0 ? listed.errors() : listed.notes();
    next.add(
        new PlaceRow(
            Place.PROBLEMS,
            listed.errors() > 0
                ? Feather.ALERT_OCTAGON
                : figure > 0 ? Feather.INFO : Feather.CHECK_CIRCLE,
            Place.PROBLEMS.title(),
            figure == 0 ? "" : Units.count(figure),
            false,
            null));
    if (!monitor.groups.get().isEmpty()) {
      next.add(PlaceRow.heading("GROUPS"));
    }
    monitor.groups.get().stream()
        .map(MonitorViewModel.GroupLine::facts)
        .forEach(
            group ->
                next.add(
                    new PlaceRow(
                        Place.group(group.name()),
                        Feather.LAYERS,
                        group.name(),
                        group.settled() == group.size()
                            ? Units.count(Statuses.loaded(group))
                            : (int) (100 * group.progress()) + "%",
                        false,
                        null)));
    library
        .visited()
        .ifPresent(
            root -> {
              next.add(PlaceRow.heading("OPEN FOLDER"));
              addRoot(view, root, next);
            });
    addSection("COLLECTIONS", Mark.Kind.COLLECTION, Feather.PACKAGE, marks, next);
    addSection("TAGS", Mark.Kind.TAG, Feather.TAG, marks, next);
    addSection("SEARCHES", Mark.Kind.SEARCH, Feather.SEARCH, marks, next);
    if (!next.equals(rows.get())) {
      rows.set(next);
    }
  }

  private static void addRoot(LibraryView view, Path root, List<PlaceRow> rows) {
    Optional.ofNullable(view.catalogs().get(root))
        .map(Catalog::contents)
        .ifPresent(
            contents -> {
              PlaceRow row = PlaceRow.of(root, contents.tree());
              rows.add(
                  contents.away()
                      ? new PlaceRow(row.place(), row.icon(), row.name(), "away", true, null)
                      : row);
            });
  }

  private void addSection(
      String heading, Mark.Kind kind, Ikon icon, Marks marks, List<PlaceRow> rows) {
    List<String> names = marks.names(kind);
    List<String> budgets = marks.names(Mark.Kind.BUDGET);
    if (!names.isEmpty()) {
      rows.add(PlaceRow.heading(heading));
      names.forEach(
          name ->
              rows.add(
                  counted(
                      Place.of(kind, name),
                      kind == Mark.Kind.SEARCH && budgets.contains(name) ? Feather.SHIELD : icon)));
    }
  }

  private PlaceRow counted(Place place, Ikon icon) {
    return new PlaceRow(
        place, icon, place.title(), Units.count(counts.getOrDefault(place, 0)), false, null);
  }
}
