package dev.backlot.ui.browser;

import dev.backlot.catalog.facts.Units;
import dev.backlot.workspace.library.LibraryView;
import java.util.stream.Stream;

/** The line under the grid, and what is wrong with the search, if anything. */
record Summary(Progress progress, String text, String mistake) {
  /** How far the result can be trusted. */
  enum Progress {
    NO_FOLDER,
    AWAY,
    SCANNING,
    PARTIAL,
    WHOLE
  }

  static final Summary NO_FOLDER = new Summary(Progress.NO_FOLDER, "", "");

  /**
   * @param unread how many assets have no facts yet that the result or its order would need
   */
  static Summary of(LibraryView.Found found, Progress progress, int unread) {
    int matches = found.entries().size();
    String count =
        (matches == found.inPlace() ? "" : Units.count(matches) + " of ")
            + Units.count(found.inPlace(), "asset");
    String mistake =
        Stream.concat(
                found.queries().stream()
                    .flatMap(query -> query.mistakes().stream())
                    .map(first -> first + " It is ignored."),
                found.queries().stream().flatMap(query -> query.hints().stream()))
            .findFirst()
            .orElse("");
    if (progress == Progress.SCANNING) {
      return new Summary(progress, count + " so far · scanning…", mistake);
    }
    String absent =
        found.absent() == 0 ? "" : " · " + Units.count(found.absent(), "file") + " not there now";
    return unread > 0 && progress == Progress.WHOLE
        ? new Summary(
            Progress.PARTIAL,
            count + " · partial, " + Units.count(unread) + " not read yet",
            mistake)
        : new Summary(progress, count + absent, mistake);
  }
}
