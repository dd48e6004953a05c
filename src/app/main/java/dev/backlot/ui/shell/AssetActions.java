package dev.backlot.ui.shell;

import dev.backlot.asset.AssetId;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Units;
import dev.backlot.marks.MarkEditor;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.browser.Scope;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.monitor.MonitorActions;
import dev.backlot.ui.monitor.MonitorViewModel;
import dev.backlot.ui.review.PreviewSubject;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.Holdings;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;

/**
 * Loading, pinning, unloading and reloading: of what is picked in Monitor, or else of the browser's
 * selection.
 */
record AssetActions(
    Workspace workspace,
    BrowserViewModel browser,
    PreviewSubject subject,
    MonitorActions monitor,
    Questions questions) {
  /** Takes the smallest selection that is offered before all that is listed. */
  Action loadGroup(int least) {
    return new Action("Load as a group…", () -> browser.whenAnswered(() -> askForGroup(least)))
        .unless(
            Bindings.createBooleanBinding(
                () -> browser.resultsProperty().get().isEmpty() && browser.isAnswered(),
                browser.resultsProperty(),
                browser.searchProperty(),
                browser.answersProperty()));
  }

  Action loadGroup() {
    // One selected asset is just the one being looked at.
    return loadGroup(2).key("Shortcut+L");
  }

  Action pin() {
    return onSubject(
        "Pin or unpin",
        "Shortcut+P",
        () -> {
          List<AssetId<?>> ids = ids();
          boolean pin = !ids.stream().allMatch(workspace.held()::isPinned);
          ids.forEach(id -> workspace.held().setPinned(id, pin));
        });
  }

  Action unload() {
    return onSubject(
        "Unload",
        "Shortcut+U",
        () -> {
          List<AssetId<?>> ids = ids();
          Holdings before = new Holdings(List.copyOf(workspace.statuses().all()));
          workspace.held().unload(ids);
          List<AssetId<?>> dependants = before.dependants(ids);
          if (!dependants.isEmpty()) {
            offerToUnload(
                ids,
                dependants,
                before.bytes(
                    before.freedByUnloading(
                        Stream.concat(ids.stream(), dependants.stream()).toList())));
          }
        });
  }

  Action unloadAll() {
    return new Action("Unload everything", workspace.held()::unloadAll).key("Shortcut+Shift+U");
  }

  Action reload() {
    MonitorViewModel model = monitor.model();
    return new Action(
            "Reload from source",
            () -> {
              if (model.shown.get() && !model.picked.get().isEmpty()) {
                model.source().reload(model.picked.get());
              } else if (subject.unloaded.get()) {
                subject.followSelection();
              } else {
                ids().forEach(workspace.pipeline().assets()::reload);
              }
            })
        .key("F5")
        .when(
            whenever(
                () ->
                    (model.shown.get() && !model.picked.get().isEmpty())
                        ? !model.source().isReadOnly()
                        : hasSubject()));
  }

  private Action onSubject(String text, String key, Runnable effect) {
    return new Action(text, effect).key(key).when(whenever(this::hasSubject));
  }

  private ObservableValue<Boolean> whenever(Callable<Boolean> condition) {
    return Bindings.createBooleanBinding(
        condition,
        browser.selection().sizeProperty(),
        monitor.model().shown,
        monitor.model().picked,
        subject.floor);
  }

  private List<AssetId<?>> picked() {
    return monitor.model().shown.get() && !monitor.model().attached.get()
        ? monitor.model().picked.get()
        : List.of();
  }

  private boolean hasSubject() {
    return !picked().isEmpty()
        || (subject.floor.get() == null && browser.selection().sizeProperty().get() > 0);
  }

  private List<AssetId<?>> ids() {
    return !picked().isEmpty()
        ? picked()
        : browser.selection().stream()
            .<AssetId<?>>map(entry -> workspace.pipeline().idOf(entry.path(), entry.kind()))
            .toList();
  }

  /** Queues files as a group, which becomes the chosen one. */
  void submit(String name, List<Path> files) {
    workspace.monitored().close();
    workspace
        .held()
        .submit(name, files.stream().<AssetId<?>>map(workspace.pipeline()::idOf).toList());
    monitor.model().choose(name);
  }

  private void askForGroup(int least) {
    String title = browser.placeProperty().get().title();
    TextField name =
        Widgets.named(
            new TextField(
                Stream.iterate(1, number -> number + 1)
                    .map(number -> number == 1 ? title : title + " " + number)
                    .filter(free -> workspace.held().group(free).isEmpty())
                    .findFirst()
                    .orElseThrow()),
            "group-name",
            "The group's name");
    Scope scope = new Scope(browser, EnumSet.allOf(AssetKind.class), least);
    ObservableValue<String> typed = name.textProperty().map(String::strip);
    ButtonType load = Questions.yes("Load");
    questions
        .ask(
            "Load as a group",
            Questions.form(
                new Label("Name"),
                name,
                scope,
                Widgets.label(
                    typed.map(
                        text ->
                            MarkEditor.mistakeIn(text)
                                .orElse(
                                    workspace.held().group(text).isPresent()
                                        ? "This will replace the group of this name."
                                        : "")),
                    "caution")),
            pressed ->
                submit(typed.getValue(), scope.entries().stream().map(CatalogEntry::path).toList()),
            load,
            Questions.CANCEL)
        .lookupButton(load)
        .disableProperty()
        .bind(typed.map(text -> MarkEditor.mistakeIn(text).isPresent()));
    name.requestFocus();
    name.selectAll();
  }

  private void offerToUnload(List<AssetId<?>> unloaded, List<AssetId<?>> holders, long bytes) {
    boolean one = holders.size() == 1;
    ListView<AssetId<?>> names =
        Widgets.list(
            "dependants", "The assets that hold it", 24, id -> new Label(AssetPipeline.nameOf(id)));
    names.getItems().setAll(holders);
    names.setPrefHeight(Math.min(8, holders.size()) * 24 + 4);
    Node content =
        Questions.form(
            Widgets.paragraph(
                (unloaded.size() == 1
                        ? AssetPipeline.nameOf(unloaded.get(0)) + " stays"
                        : "Some of these stay")
                    + " loaded, held by "
                    + Units.count(holders.size(), "model")
                    + ":"),
            names,
            Widgets.paragraph(
                "Unloading "
                    + (one ? "that" : "those")
                    + " as well frees "
                    + Units.bytes(bytes)
                    + ". No file is touched.",
                "muted"));
    questions.ask(
        "Still in use",
        content,
        pressed -> workspace.held().unload(holders),
        Questions.yes("Unload " + (one ? "it" : "them") + " too"),
        new ButtonType(
            "Keep " + (one ? "the model" : "the models"), ButtonBar.ButtonData.CANCEL_CLOSE));
  }
}
