package dev.backlot.ui.shell;

import dev.backlot.asset.AssetId;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.AssetPipeline;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Menu;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;

/** The dialogs for groups, unloading, settings and help. */
final class Dialogs {
  private final Questions questions;
  private final Workspace workspace;
  private final Desktop desktop;

  record GroupChoice(String name, boolean onlySelected, boolean save) {}

  Dialogs(Questions questions, Workspace workspace, Desktop desktop) {
    this.questions = questions;
    this.workspace = workspace;
    this.desktop = desktop;
  }

  void askForGroup(
      String suggested,
      int selected,
      int listed,
      BiFunction<String, Boolean, String> replaces,
      Consumer<GroupChoice> submit) {
    TextField name = Widgets.named(new TextField(suggested), "group-name", "The group's name");
    RadioButton some = new RadioButton("The selection (" + Units.count(selected, "asset") + ")");
    RadioButton all = new RadioButton("Everything listed (" + Units.count(listed, "asset") + ")");
    new ToggleGroup().getToggles().addAll(some, all);
    some.setDisable(selected == 0);
    // One selected asset is just the one being looked at.
    (selected > 1 ? some : all).setSelected(true);
    CheckBox save = new CheckBox("Save it, to load again another day");
    Label clash = Widgets.label("", "caution");
    clash
        .textProperty()
        .bind(
            Bindings.createStringBinding(
                () -> replaces.apply(name.getText().strip(), save.isSelected()),
                name.textProperty(),
                save.selectedProperty()));
    ButtonType load = Questions.yes("Load");
    questions
        .ask(
            "Load as a group",
            Questions.form(new Label("Name"), name, some, all, save, clash),
            pressed ->
                submit.accept(
                    new GroupChoice(name.getText().strip(), some.isSelected(), save.isSelected())),
            load,
            Questions.CANCEL)
        .lookupButton(load)
        .disableProperty()
        .bind(name.textProperty().map(String::isBlank));
    name.requestFocus();
    name.selectAll();
  }

  void offerToUnload(List<AssetId<?>> held, List<AssetId<?>> holders, long bytes, Runnable unload) {
    String subject =
        held.size() == 1 ? AssetPipeline.nameOf(held.get(0)) + " stays" : "some of these stay";
    ListView<String> names =
        Widgets.named(new ListView<>(), "dependants", "The assets that hold it");
    names.setItems(
        FXCollections.observableList(holders.stream().map(AssetPipeline::nameOf).toList()));
    names.setFixedCellSize(24);
    names.setPrefHeight(Math.min(8, holders.size()) * 24 + 4);
    ButtonType too = Questions.yes("Unload " + (holders.size() == 1 ? "it" : "them") + " too");
    Node content =
        Questions.form(
            Widgets.paragraph(
                "Backlot has let go, but "
                    + subject
                    + " loaded, held by "
                    + Units.count(holders.size(), "model")
                    + ":"),
            names,
            Widgets.paragraph(
                "Unloading "
                    + (holders.size() == 1 ? "that" : "those")
                    + " as well frees "
                    + Units.bytes(bytes)
                    + ". No file is touched.",
                "muted"));
    questions.ask(
        "Still in use",
        content,
        pressed -> unload.run(),
        too,
        new ButtonType(
            "Keep " + (holders.size() == 1 ? "the model" : "the models"), ButtonData.CANCEL_CLOSE));
  }

  void showSettings(Runnable applied) {
    var unused =
        CompletableFuture.supplyAsync(
                workspace.pipeline().compiler().cache()::limit, workspace.errands())
            .thenAcceptAsync(limit -> showSettings(limit, applied), Platform::runLater);
  }

  private void showSettings(long cacheLimit, Runnable applied) {
    SettingsForm form = new SettingsForm(workspace, desktop, cacheLimit);
    ButtonType apply = Questions.yes("Apply");
    questions
        .ask(
            "Settings",
            form,
            pressed -> {
              form.apply();
              applied.run();
            },
            apply,
            Questions.CANCEL)
        .lookupButton(apply)
        .disableProperty()
        .bind(form.mistake.map(text -> !text.isEmpty()));
  }

  void showShortcuts(List<Menu> menus) {
    questions.tell("Shortcuts and search", new ShortcutList(menus));
  }

  void showAbout() {
    String version =
        Objects.requireNonNullElse(Dialogs.class.getPackage().getImplementationVersion(), "");
    Label driver = Widgets.paragraph("", "muted");
    var unused =
        workspace
            .pipeline()
            .renderer()
            .driver()
            .whenCompleteAsync(
                (name, failure) -> driver.setText(name == null ? "No OpenGL" : "OpenGL: " + name),
                Platform::runLater);
    Node content =
        Questions.form(
            Widgets.label("Backlot " + version, "title-3"),
            Widgets.paragraph("A browser for 3D models and textures. MIT licence."),
            Widgets.paragraph(
                "Java " + Runtime.version() + ", JavaFX " + System.getProperty("javafx.version"),
                "muted"),
            driver);
    questions.tell("About Backlot", content);
  }

  void chooseGame() {
    new GameChooser(workspace.monitored(), questions, workspace.disk()).ask();
  }
}
