package dev.backlot.ui.monitor;

import dev.backlot.base.CaseFold;
import dev.backlot.catalog.facts.Units;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.RowTable;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.Place;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The problems of the roots that the place's assets come from, and a filter for them. */
final class ProblemsView {
  private static final String EVERY_KIND = "All kinds";

  final StringProperty title = new SimpleStringProperty("Problems");
  final HBox filter;
  final RowTable<Problem> table;

  private final Library library;
  private final Selection<Problem> chosen = new Selection<>();
  private final TextField words =
      Widgets.named(new TextField(), "problem-filter", "Filter the problems");
  private final ChoiceBox<String> kind =
      Widgets.named(new ChoiceBox<>(), "problem-kind", "Kind of problem");
  private final Latest<Listed> listing;

  private record Listed(List<Problem> shown, int errors, int notes) {}

  ProblemsView(Library library, Executor background, Executor main, Shell shell) {
    this.library = library;
    listing = new Latest<>(background, main, this::show);
    table = new RowTable<>("problems", "Problems", chosen);
    table.mark("failed", problem -> problem.kind().isError());
    chosen.onChange(
        change ->
            chosen
                .lead()
                .filter(problem -> table.isFocused() && problem.kind() != Problem.Kind.UNREADABLE)
                .ifPresent(problem -> shell.reveal(problem.path())));
    table.text("Problem", 90, problem -> problem.kind().label()).fixed().styled("state");
    table.text("File", 340, problem -> library.shorten(problem.path())).styled("subject");
    table.text("What is wrong", 800, Problem::message);
    words.setPromptText("Filter");
    kind.getItems().add(EVERY_KIND);
    Stream.of(Problem.Kind.values()).forEach(each -> kind.getItems().add(each.label()));
    kind.setValue(EVERY_KIND);
    filter = Widgets.styled(new HBox(kind, words), "problem-filter");
    Runnable refresh = new Throttle(this::refresh);
    words.textProperty().subscribe(refresh);
    kind.valueProperty().subscribe(refresh);
    library.changed().listen(refresh);
  }

  private void refresh() {
    Place place = library.place();
    String wantedKind = kind.getValue();
    List<String> wanted =
        Stream.of(CaseFold.of(words.getText()).split("\\s+", -1))
            .filter(word -> !word.isEmpty())
            .toList();
    listing.request(
        () -> {
          List<Problem> all = library.view().problemsOf(place);
          int errors = (int) all.stream().takeWhile(problem -> problem.kind().isError()).count();
          return new Listed(
              all.stream()
                  .filter(
                      problem ->
                          wantedKind.equals(EVERY_KIND)
                              || wantedKind.equals(problem.kind().label()))
                  .filter(
                      problem ->
                          wanted.isEmpty()
                              || wanted.stream()
                                  .allMatch(
                                      CaseFold.of(
                                              problem.kind().label()
                                                  + " "
                                                  + library.shorten(problem.path())
                                                  + " "
                                                  + problem.message())
                                          ::contains))
                  .toList(),
              errors,
              all.size() - errors);
        });
  }

  private void show(Listed listed) {
    chosen.relist(listed.shown());
    table.setRows(listed.shown());
    title.set(
        listed.notes() == 0
            ? Widgets.counted("Problems", listed.errors())
            : "Problems ("
                + (listed.errors() == 0 ? "" : Units.count(listed.errors()) + ", ")
                + Units.count(listed.notes(), "note")
                + ")");
    table.setPlaceholder(
        listed.errors() + listed.notes() > 0
            ? Widgets.emptyState(Feather.FILTER, "None passes the filter", "")
            : library.isScanning() || library.unread() > 0
                ? Widgets.emptyState(
                    Feather.LOADER, "None so far", "Some assets have not been read yet.")
                : Widgets.emptyState(
                    Feather.CHECK_CIRCLE,
                    "No problems",
                    "Failed files, missing references, unused textures and duplicates are listed here."));
  }
}
