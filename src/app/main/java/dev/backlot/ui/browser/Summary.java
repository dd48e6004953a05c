package dev.backlot.ui.browser;

import dev.backlot.catalog.facts.Units;
import dev.backlot.catalog.search.Query;
import dev.backlot.workspace.library.LibraryView;
import java.util.stream.Stream;

/** The line under the grid, and what is wrong with the search, if anything. */
record Summary(Progress progress, String text, String mistake, int guesses) {
  /** How far the result can be trusted. */
  enum Progress {
    NO_FOLDER,
    AWAY,
    SCANNING,
    PARTIAL,
    WHOLE
  }

  static final Summary NO_FOLDER = new Summary(Progress.NO_FOLDER, "", "", 0);

  /**
   * @param unread how many assets have no facts yet that the result or its order would need
   * @param undescribed how many have no appearance yet
   */
  static Summary of(LibraryView.Found found, Progress progress, int unread, int undescribed) {
    int matches = found.results().matches().size();
    int guesses = found.results().guesses().size();
    String count =
        (matches == found.inPlace() ? "" : Units.count(matches) + " of ")
            + Units.count(found.inPlace(), "asset");
    String mistake =
        Stream.of(
                found.queries().stream()
                    .flatMap(query -> query.mistakes().stream())
                    .map(first -> first + " It is ignored."),
                found.queries().stream().flatMap(query -> query.hints().stream()),
                found.results().problem().stream())
            .flatMap(some -> some)
            .findFirst()
            .orElse("");
    if (progress == Progress.SCANNING) {
      return new Summary(progress, count + " so far · scanning…", mistake, guesses);
    }
    int left =
        Math.max(
            unread, found.queries().stream().anyMatch(Query::usesAppearance) ? undescribed : 0);
    String absent =
        found.absent() == 0 ? "" : " · " + Units.count(found.absent(), "file") + " not there now";
    return left > 0 && progress == Progress.WHOLE
        ? new Summary(
            Progress.PARTIAL,
            count + " · partial, " + Units.count(left) + " not read yet",
            mistake,
            guesses)
        : new Summary(progress, count + absent, mistake, guesses);
  }
}
