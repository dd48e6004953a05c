package dev.backlot.ui.shell;

import dev.backlot.asset.AssetId;
import dev.backlot.ui.common.Units;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.AssetPipeline;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Menu;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;

/** The window's questions. None blocks: loads go on behind a dialog. */
final class Dialogs {
  private static final ButtonType CANCEL = new ButtonType("Cancel", ButtonData.CANCEL_CLOSE);
  private static final ButtonType CLOSE = new ButtonType("Close", ButtonData.CANCEL_CLOSE);

  private final Stage stage;
  private final Workspace workspace;
  private final Desktop desktop;

  record GroupChoice(String name, boolean onlySelected, boolean save) {}

  Dialogs(Stage stage, Workspace workspace, Desktop desktop) {
    this.stage = stage;
    this.workspace = workspace;
    this.desktop = desktop;
  }

  void askForGroup(
      String suggested,
      int selected,
      int listed,
      Predicate<String> taken,
      Consumer<GroupChoice> submit) {
    TextField name = Widgets.named(new TextField(suggested), "group-name", "The group's name");
    RadioButton some = new RadioButton("The selection (" + Units.count(selected, "asset") + ")");
    RadioButton all = new RadioButton("Everything listed (" + Units.count(listed, "asset") + ")");
    new ToggleGroup().getToggles().addAll(some, all);
    some.setDisable(selected == 0);
    // One selected asset is just the one being looked at.
    (selected > 1 ? some : all).setSelected(true);
    CheckBox save = new CheckBox("Save it, to load again another day");
    Label clash = Widgets.label("This will replace the group that has this name.", "caution");
    clash.visibleProperty().bind(name.textProperty().map(text -> taken.test(text.strip())));
    ButtonType load = new ButtonType("Load", ButtonData.OK_DONE);
    Dialog<ButtonType> dialog =
        dialog(
            "Load as a group", form(new Label("Name"), name, some, all, save, clash), load, CANCEL);
    dialog
        .getDialogPane()
        .lookupButton(load)
        .disableProperty()
        .bind(name.textProperty().map(String::isBlank));
    show(
        dialog,
        load,
        () ->
            submit.accept(
                new GroupChoice(name.getText().strip(), some.isSelected(), save.isSelected())));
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
    ButtonType too =
        new ButtonType(
            "Unload " + (holders.size() == 1 ? "it" : "them") + " too", ButtonData.OK_DONE);
    Node content =
        form(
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
    show(
        dialog(
            "Still in use",
            content,
            too,
            new ButtonType(
                "Keep " + (holders.size() == 1 ? "the model" : "the models"),
                ButtonData.CANCEL_CLOSE)),
        too,
        unload);
  }

  void confirm(String question, String verb, Runnable action) {
    ButtonType yes = new ButtonType(verb, ButtonData.OK_DONE);
    show(dialog(verb, form(Widgets.paragraph(question)), yes, CANCEL), yes, action);
  }

  void showSettings() {
    var unused =
        CompletableFuture.supplyAsync(
                workspace.pipeline().compiler().cache()::limit, workspace.errands())
            .thenAcceptAsync(this::showSettings, Platform::runLater);
  }

  private void showSettings(long cacheLimit) {
    SettingsForm form = new SettingsForm(workspace, desktop, cacheLimit);
    ButtonType apply = new ButtonType("Apply", ButtonData.OK_DONE);
    show(dialog("Settings", form, apply, CANCEL), apply, form::apply);
  }

  void showShortcuts(List<Menu> menus) {
    dialog("Shortcuts and search", new ShortcutList(menus), CLOSE).show();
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
        form(
            Widgets.label("Backlot " + version, "title-3"),
            Widgets.paragraph("A browser for 3D models and textures. MIT licence."),
            Widgets.paragraph(
                "Java " + Runtime.version() + ", JavaFX " + System.getProperty("javafx.version"),
                "muted"),
            driver);
    dialog("About Backlot", content, CLOSE).show();
  }

  private static VBox form(Node... rows) {
    return Widgets.styled(new VBox(rows), "question");
  }

  private Dialog<ButtonType> dialog(String title, Node content, ButtonType... buttons) {
    Dialog<ButtonType> dialog = new Dialog<>();
    dialog.initOwner(stage);
    dialog.setTitle(title);
    dialog.getDialogPane().setContent(content);
    dialog.getDialogPane().setMinHeight(Region.USE_PREF_SIZE);
    dialog.getDialogPane().getButtonTypes().addAll(buttons);
    return dialog;
  }

  private static void show(Dialog<ButtonType> dialog, ButtonType yes, Runnable action) {
    dialog.setOnHidden(
        event -> {
          if (yes.equals(dialog.getResult())) {
            Platform.runLater(action);
          }
        });
    dialog.show();
  }
}
