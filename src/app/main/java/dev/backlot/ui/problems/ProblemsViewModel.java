package dev.backlot.ui.problems;

import dev.backlot.base.CaseFold;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.Place;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The library's problems, grouped by cause and narrowed by the search. */
public final class ProblemsViewModel {
  /** A cause with more problems than this starts shut. */
  private static final int MOST_OPEN = 8;

  /** One problem or, with none, the heading of a cause. */
  record Row(String cause, Problem.Kind kind, int count, boolean open, @Nullable Problem problem) {}

  /**
   * What the pane shows.
   *
   * @param dismissed how many notes are not listed
   */
  public record Listed(List<Row> rows, int errors, int notes, int dismissed) {}

  public final ObjectProperty<Listed> listed =
      new SimpleObjectProperty<>(new Listed(List.of(), 0, 0, 0));

  final Library library;

  private final Settings settings;
  private final Set<String> flipped = new HashSet<>();
  private final Runnable refresh;

  public ProblemsViewModel(
      Library library,
      ObservableValue<String> search,
      Settings settings,
      Executor background,
      Executor main) {
    this.library = library;
    this.settings = settings;
    Latest<Listed> listing = new Latest<>(background, main, listed::set);
    refresh =
        new Throttle(
            () -> {
              Set<String> dismissed = Set.copyOf(settings.get(Setting.DISMISSED_NOTES));
              Set<String> flips = Set.copyOf(flipped);
              String typed =
                  library.place().equals(Place.PROBLEMS)
                      ? CaseFold.of(search.getValue().strip())
                      : "";
              listing.request(() -> list(dismissed, flips, typed));
            },
            Duration.millis(200));
    library.changed().listen(refresh);
    Widgets.onChange(
        () -> {
          if (library.place().equals(Place.PROBLEMS)) {
            refresh.run();
          }
        },
        search);
  }

  private Listed list(Set<String> dismissed, Set<String> flips, String typed) {
    List<Problem> all = library.view().problemsOf(Place.PROBLEMS);
    List<Problem> kept =
        all.stream()
            .filter(problem -> problem.kind().isError() || !dismissed.contains(problem.cause()))
            .toList();
    List<String> words = List.of(typed.split("\\s+", -1));
    List<Row> rows = new ArrayList<>();
    kept.stream()
        .filter(
            problem ->
                typed.isEmpty()
                    || words.stream()
                        .allMatch(
                            CaseFold.of(
                                    problem.cause()
                                        + " "
                                        + library.shorten(problem.path())
                                        + " "
                                        + problem.message())
                                ::contains))
        .collect(Collectors.groupingBy(Problem::cause, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (cause, problems) -> {
              boolean open =
                  (problems.size() <= MOST_OPEN || !typed.isEmpty()) != flips.contains(cause);
              rows.add(new Row(cause, problems.get(0).kind(), problems.size(), open, null));
              if (open) {
                problems.forEach(
                    problem -> rows.add(new Row(cause, problem.kind(), 1, true, problem)));
              }
            });
    int errors = (int) kept.stream().filter(problem -> problem.kind().isError()).count();
    return new Listed(rows, errors, kept.size() - errors, all.size() - kept.size());
  }

  /** Opens a cause, or shuts it. */
  void flip(String cause) {
    if (!flipped.remove(cause)) {
      flipped.add(cause);
    }
    refresh.run();
  }

  void dismiss(String cause) {
    settings.update(
        Setting.DISMISSED_NOTES,
        before -> Stream.concat(before.stream(), Stream.of(cause)).distinct().toList());
    refresh.run();
  }

  void showDismissed() {
    settings.set(Setting.DISMISSED_NOTES, List.of());
    refresh.run();
  }
}
