package dev.backlot.ui.problems;

import dev.backlot.catalog.facts.Units;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.problems.ProblemsViewModel.Row;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists the problems in the grid's place. Selecting one previews its asset. */
public final class ProblemsPane extends BorderPane {
  private final ProblemsViewModel model;
  private boolean relisting;

  public ProblemsPane(ProblemsViewModel model, Shell shell) {
    this.model = model;
    ListView<Row> list = Widgets.list("problems", "Problems", 0, row -> view(row, shell));
    list.getSelectionModel()
        .selectedItemProperty()
        .subscribe(
            row -> {
              Problem problem = row == null ? null : row.problem();
              if (problem != null && !relisting && model.library.find(problem.path()).isPresent()) {
                shell.reveal(problem.path());
              }
            });
    list.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                .ifPresent(row -> model.flip(row.cause()));
          }
        });
    Label summary = Widgets.label("", "muted");
    Hyperlink dismissed = Widgets.link("", model::showDismissed);
    model.listed.subscribe(
        listed -> {
          if (!listed.rows().equals(list.getItems())) {
            relisting = true;
            Row selected = list.getSelectionModel().getSelectedItem();
            list.setItems(FXCollections.observableList(listed.rows()));
            list.getSelectionModel().select(listed.rows().indexOf(selected));
            relisting = false;
          }
          summary.setText(
              Units.count(listed.errors(), "error") + " · " + Units.count(listed.notes(), "note"));
          dismissed.setText("Show " + Units.count(listed.dismissed(), "dismissed note"));
          Widgets.show(dismissed, listed.dismissed() > 0);
          list.setPlaceholder(
              listed.errors() + listed.notes() > 0
                  ? Widgets.emptyState(Feather.SEARCH, "Nothing matches", "")
                  : model.library.isScanning() || model.library.unread() > 0
                      ? Widgets.emptyState(
                          Feather.LOADER, "None so far", "Some assets have not been read yet.")
                      : Widgets.emptyState(
                          Feather.CHECK_CIRCLE,
                          "No problems",
                          "Failed files, missing references, unused textures and duplicates are listed here."));
        });
    setCenter(list);
    setBottom(Widgets.styled(new HBox(summary, dismissed), "browser-footer"));
  }

  private Node view(Row row, Shell shell) {
    Problem problem = row.problem();
    if (problem != null) {
      VBox lines =
          new VBox(
              new Label(model.library.shorten(problem.path())),
              Widgets.paragraph(problem.message(), "muted"));
      if (problem.kind() == Problem.Kind.BUDGET) {
        lines
            .getChildren()
            .add(Widgets.link("Fit to budget…", () -> shell.fitToBudget(problem.path())));
      }
      return Widgets.styled(lines, "problem");
    }
    boolean error = row.kind().isError();
    HBox heading =
        Widgets.styled(
            new HBox(
                new FontIcon(row.open() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT),
                Widgets.styled(
                    new FontIcon(error ? Feather.ALERT_OCTAGON : Feather.INFO),
                    error ? "bad" : "caution"),
                Widgets.label(row.cause(), "text-bold"),
                Widgets.label(Units.count(row.count()), "muted"),
                Widgets.spring()),
            "line",
            "cause");
    heading.setOnMouseClicked(event -> model.flip(row.cause()));
    if (!error) {
      heading
          .getChildren()
          .add(
              new Action("Stop listing this kind of note", () -> model.dismiss(row.cause()))
                  .tool("Dismiss"));
    }
    return heading;
  }
}
