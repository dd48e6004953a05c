package dev.backlot.ui.takeout;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Units;
import dev.backlot.takeout.copy.CopyPlan;
import dev.backlot.takeout.copy.PlannedFile;
import dev.backlot.takeout.files.Item;
import dev.backlot.takeout.files.ItemResult;
import dev.backlot.takeout.files.Outputs;
import dev.backlot.ui.browser.Scope;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.RowTable;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.stored.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/**
 * Copy to project, and what Export shares with it: the question where to, and the summary after.
 */
public final class Deliveries {
  private static final int FILES_NAMED = 3;

  private final TakeOutTools tools;

  public Deliveries(TakeOutTools tools) {
    this.tools = tools;
  }

  /** Takes the smallest selection that is offered before all that is listed. */
  public Action copy(int least) {
    return new Action(
            "Copy to project…", () -> tools.browser().whenAnswered(() -> askToCopy(least)))
        .key("Shortcut+D")
        .unless(tools.listsNothing());
  }

  private void askToCopy(int least) {
    Scope scope = new Scope(tools.browser(), Set.of(AssetKind.MODEL, AssetKind.TEXTURE), least);
    ChoiceBox<String> format = Widgets.named(new ChoiceBox<>(), "format", "Format");
    format.getItems().add("As each tile shows");
    scope.formats().forEach(each -> format.getItems().add(each.toUpperCase(Locale.ROOT)));
    format.getSelectionModel().selectFirst();
    askWhere(
        "Copy to project",
        "Show the plan",
        format.getItems().size() == 1
            ? List.of(scope)
            : List.of(scope, new Label("Of a model that comes in several formats"), format),
        new SimpleBooleanProperty(),
        folder -> {
          List<Item> items = scope.items(format.getValue().toLowerCase(Locale.ROOT));
          int workers = tools.workers();
          tools
              .jobs()
              .run(
                  "Planning the copy",
                  items.size(),
                  step -> {
                    Destination destination =
                        Outputs.folder(folder, Item.files(items), tools.compiler(), false);
                    CopyPlan plan =
                        new CopyPlan(items, tools.compiler(), destination, workers, step);
                    return new Planned(plan, destination, plan.files(), plan.notes());
                  },
                  planned -> showPlan(planned, folder, items.size()));
        });
  }

  private record Planned(
      CopyPlan plan, Destination destination, List<PlannedFile> files, List<String> notes) {}

  private void showPlan(Planned planned, Path folder, int assets) {
    RowTable<PlannedFile> table = new RowTable<>("plan", "The files to copy", new Selection<>());
    table.mark("failed", file -> file.state() == Destination.State.DIFFERENT);
    table.text("File", 420, file -> Disk.slashed(file.below())).styled("subject");
    table
        .text(
            "What happens",
            190,
            file ->
                switch (file.state()) {
                  case NEW -> file.isRewritten() ? "new, with paths mended" : "new";
                  case SAME -> "already there";
                  case DIFFERENT -> "another is there";
                })
        .fixed()
        .styled("state");
    table.setRows(planned.files);
    table.setPrefHeight(Math.min(10, planned.files.size()) * 24 + 30);
    long differing =
        planned.files.stream().filter(file -> file.state() == Destination.State.DIFFERENT).count();
    CheckBox replace =
        new CheckBox(
            "Replace "
                + Units.count(differing, "file")
                + ". Otherwise the assets that need those are left out.");
    Widgets.show(replace, differing > 0);
    VBox form =
        wide(
            Widgets.paragraph(
                Units.count(assets, "asset")
                    + ", "
                    + Units.count(planned.files.size(), "file")
                    + " in all, to "
                    + folder),
            table,
            notes(planned.notes),
            replace);
    tools
        .questions()
        .ask(
            "The plan",
            form,
            pressed -> {
              Destination destination =
                  replace.isSelected() ? planned.destination.overwriting() : planned.destination;
              deliver(
                  "Copying",
                  "Copied",
                  assets,
                  folder,
                  report -> planned.plan.run(destination, report),
                  Optional.empty());
            },
            Questions.yes("Copy"),
            Questions.CANCEL);
  }

  DialogPane askWhere(
      String title,
      String verb,
      List<Node> choices,
      ObservableBooleanValue mistaken,
      Consumer<Path> then) {
    ComboBox<Path> folder = Widgets.named(new ComboBox<>(), "destination", "Destination");
    folder.getItems().setAll(tools.settings().paths(Setting.RECENT_DESTINATIONS));
    folder.getSelectionModel().selectFirst();
    folder.setPromptText("Choose a folder");
    folder.setMaxWidth(Double.MAX_VALUE);
    folder.setPrefWidth(0);
    HBox.setHgrow(folder, Priority.ALWAYS);
    Action choose =
        new Action(
            "Choose the destination",
            () ->
                tools
                    .desktop()
                    .chooseFolder(title, Optional.ofNullable(folder.getValue()))
                    .ifPresent(folder::setValue));
    VBox form = Questions.form(new Label("To"), new HBox(8, folder, choose.button("Choose…")));
    form.getChildren().addAll(choices);
    ButtonType yes = Questions.yes(verb);
    DialogPane pane =
        tools
            .questions()
            .ask(
                title,
                form,
                pressed -> {
                  tools.settings().remember(Setting.RECENT_DESTINATIONS, folder.getValue());
                  then.accept(folder.getValue());
                },
                yes,
                Questions.CANCEL);
    pane.lookupButton(yes).disableProperty().bind(folder.valueProperty().isNull().or(mistaken));
    return pane;
  }

  interface Batch {
    void run(Consumer<ItemResult> report) throws InterruptedException;
  }

  void deliver(
      String doing,
      String done,
      int assets,
      Path folder,
      Batch batch,
      Optional<Consumer<List<Item>>> replace) {
    List<ItemResult> results = Collections.synchronizedList(new ArrayList<>());
    Runnable sumUp = () -> sumUp(done, assets, folder, List.copyOf(results), replace);
    tools
        .jobs()
        .run(
            doing + " " + Units.count(assets, "asset"),
            assets,
            step -> {
              batch.run(
                  result -> {
                    results.add(result);
                    step.run();
                  });
              return results;
            },
            all -> sumUp.run(),
            sumUp);
  }

  private void sumUp(
      String done,
      int assets,
      Path folder,
      List<ItemResult> results,
      Optional<Consumer<List<Item>>> replace) {
    long written = results.stream().filter(result -> result.written() != null).count();
    String text =
        (written == assets ? "" : Units.count(written) + " of ")
            + Units.count(assets, "asset")
            + " to "
            + folder
            + "."
            + (results.size() < assets ? " The rest were not started." : "");
    List<String> lines =
        Stream.concat(
                results.stream()
                    .filter(result -> result.failure() != null)
                    .map(result -> Disk.name(result.item().file()) + ": " + result.failure()),
                warningsOf(results))
            .toList();
    List<Item> blocked =
        results.stream().filter(ItemResult::inTheWay).map(ItemResult::item).toList();
    VBox form = wide(Widgets.paragraph(text), notes(lines));
    if (lines.isEmpty()) {
      results.stream()
          .flatMap(result -> Stream.ofNullable(result.written()))
          .findFirst()
          .ifPresentOrElse(
              file -> tools.tellOf(file, done, text), () -> tools.toasts().inform(done, text));
    } else if (blocked.isEmpty() || replace.isEmpty()) {
      tools.questions().tell(done, form);
    } else {
      tools
          .questions()
          .ask(
              done,
              form,
              pressed -> replace.get().accept(blocked),
              new ButtonType("Replace " + Units.count(blocked.size(), "file")),
              new ButtonType("Keep what is there", ButtonData.CANCEL_CLOSE));
    }
  }

  /** What many assets share is said once, so that it buries nothing. */
  private static Stream<String> warningsOf(List<ItemResult> results) {
    Map<String, List<String>> names = new LinkedHashMap<>();
    for (ItemResult result : results) {
      for (String warning : result.warnings()) {
        names
            .computeIfAbsent(warning, first -> new ArrayList<>())
            .add(Disk.name(result.item().file()));
      }
    }
    return names.entrySet().stream()
        .map(
            shared -> {
              List<String> all = shared.getValue();
              return (all.size() > FILES_NAMED
                      ? all.get(0) + " and " + Units.count(all.size() - 1) + " more"
                      : String.join(", ", all))
                  + ": "
                  + shared.getKey();
            });
  }

  private static VBox wide(Node... rows) {
    return Widgets.styled(Questions.form(rows), "wide");
  }

  private static Node notes(List<String> lines) {
    ListView<String> list = Widgets.list("notes", "Warnings and failures", 0, Widgets::paragraph);
    list.getItems().setAll(lines);
    list.setPrefHeight(Math.min(4, lines.size()) * 44 + 4);
    Widgets.show(list, !lines.isEmpty());
    return list;
  }
}
