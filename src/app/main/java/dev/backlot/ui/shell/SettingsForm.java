package dev.backlot.ui.shell;

import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** The settings' fields. Nothing changes until {@link #apply}. */
final class SettingsForm extends GridPane {
  private static final int MOST_MEGABYTES = 99_999_999;

  private final Workspace workspace;
  private final Map<Setting<Integer>, Spinner<Integer>> numbers = new LinkedHashMap<>();
  private final CheckBox slowDisk =
      new CheckBox("Slow disk: stretch every load, to watch placeholders and progress");
  private final ListView<Path> folders =
      Widgets.named(new ListView<>(), "search-folders", "Search folders");

  private final ChoiceBox<String> format =
      Widgets.named(new ChoiceBox<>(), "preferred-format", "Preferred format");
  private final TextField blender = Widgets.named(new TextField(), "blender", "Blender");
  private final TextField sharedCache =
      Widgets.named(new TextField(), "shared-cache", "Shared cache");
  private final CheckBox readOnly = new CheckBox("Only read");

  /** Why it cannot be applied; empty if it can. */
  final ObservableValue<String> mistake = sharedCache.textProperty().map(SettingsForm::mistakeIn);

  private final List<Path> foldersBefore;
  private final int cacheBefore;
  private final Spinner<Integer> cacheSize;

  SettingsForm(Workspace workspace, Desktop desktop, long cacheLimit) {
    this.workspace = workspace;
    foldersBefore = workspace.settings().paths(Setting.SEARCH_FOLDERS);
    cacheBefore = (int) Math.max(1, Math.min(MOST_MEGABYTES, cacheLimit / Settings.MEGABYTE));
    getStyleClass().add("form");
    number(
        Setting.WORKERS,
        "workers",
        "Workers",
        1,
        Setting.MOST_WORKERS,
        1,
        "Loads at once. The selection has one more.");
    cacheSize =
        spinner(
            cacheBefore,
            "cache-size",
            "Cache size, MB",
            1,
            MOST_MEGABYTES,
            500,
            "What was used least recently goes first.");
    number(
        Setting.MEMORY_MEGABYTES,
        "memory-budget",
        "Memory budget, MB",
        0,
        MOST_MEGABYTES,
        500,
        "Groups pause here. 0 is half of this machine's.");
    format.getItems().addAll("GLB", "GLTF", "FBX", "OBJ", "DAE", "BLEND", "PLY", "STL");
    format.setValue(workspace.settings().get(Setting.PREFERRED_FORMAT).toUpperCase(Locale.ROOT));
    format.setPrefWidth(130);
    addRow(
        getRowCount(),
        new Label("Preferred format"),
        format,
        Widgets.label("Shown and loaded, of a model that has several.", "muted"));
    blender.setText(workspace.settings().get(Setting.BLENDER));
    blender.setPromptText("Found by itself. It opens .blend files.");
    HBox.setHgrow(blender, Priority.ALWAYS);
    Action choose =
        new Action(
            "Choose Blender",
            () ->
                desktop
                    .chooseFileToOpen("Choose Blender", "")
                    .ifPresent(file -> blender.setText(file.toString())));
    addRow(getRowCount(), new Label("Blender"));
    add(new HBox(8, blender, choose.button("Choose…")), 1, getRowCount() - 1, 2, 1);
    sharedCache.setText(workspace.settings().get(Setting.SHARED_CACHE));
    sharedCache.setPromptText("None. The URL of your studio's server.");
    HBox.setHgrow(sharedCache, Priority.ALWAYS);
    readOnly.setSelected(workspace.settings().get(Setting.SHARED_CACHE_READ_ONLY));
    HBox server = new HBox(8, sharedCache, readOnly);
    server.setAlignment(Pos.CENTER_LEFT);
    addRow(getRowCount(), new Label("Shared cache"));
    add(server, 1, getRowCount() - 1, 2, 1);

    Label advice = Widgets.label("", "caution");
    advice.textProperty().bind(mistake);
    advice.visibleProperty().bind(mistake.map(text -> !text.isEmpty()));
    add(advice, 1, getRowCount(), 2, 1);
    slowDisk.setSelected(workspace.isSlowDisk());
    add(slowDisk, 0, getRowCount(), 3, 1);

    folders.getItems().setAll(foldersBefore);
    folders.setFixedCellSize(24);
    folders.setPrefHeight(100);
    folders.setPlaceholder(
        Widgets.label("None. Missing textures are looked for in these.", "muted"));
    Action add =
        new Action(
            "Add a search folder",
            () ->
                desktop
                    .chooseFolder("Add a search folder", Optional.empty())
                    .filter(folder -> !folders.getItems().contains(folder))
                    .ifPresent(folders.getItems()::add));
    Action remove =
        new Action(
                "Remove the search folder",
                () -> folders.getItems().remove(folders.getSelectionModel().getSelectedIndex()))
            .unless(folders.getSelectionModel().selectedItemProperty().isNull());
    add(new Label("Search folders"), 0, getRowCount(), 3, 1);
    add(folders, 0, getRowCount(), 3, 1);
    add(new HBox(8, add.button("Add…"), remove.button("Remove")), 0, getRowCount(), 3, 1);
  }

  void apply() {
    numbers.forEach(
        (setting, spinner) -> {
          spinner.commitValue();
          Optional.ofNullable(spinner.getValue())
              .ifPresent(value -> workspace.settings().set(setting, value));
        });
    workspace.settings().set(Setting.PREFERRED_FORMAT, format.getValue().toLowerCase(Locale.ROOT));
    String program = blender.getText().replace("\"", "").strip();
    workspace.settings().set(Setting.BLENDER, Setting.isPath(program) ? program : "");
    workspace
        .settings()
        .set(Setting.SHARED_CACHE, Settings.withoutCredentials(sharedCache.getText()));
    workspace.settings().set(Setting.SHARED_CACHE_READ_ONLY, readOnly.isSelected());
    cacheSize.commitValue();
    Optional.ofNullable(cacheSize.getValue())
        .filter(size -> size != cacheBefore)
        .ifPresent(size -> workspace.setCacheLimit(size * Settings.MEGABYTE));
    List<Path> now = List.copyOf(folders.getItems());
    workspace
        .settings()
        .changeSearchFolders(
            now.stream().filter(folder -> !foldersBefore.contains(folder)).toList(),
            foldersBefore.stream().filter(folder -> !now.contains(folder)).toList());
    workspace.applySettings();
    workspace.setSlowDisk(slowDisk.isSelected());
  }

  private static String mistakeIn(String url) {
    return url.isBlank() || HostCompiler.isServerUrl(Settings.withoutCredentials(url))
        ? ""
        : "Write it as https://cache.example/backlot, or leave it empty.";
  }

  /** Undoes an edit that would leave anything but a number, on which a spinner throws. */
  private static TextFormatter.Change digitsOnly(TextFormatter.Change change) {
    if (!change.getControlNewText().matches("\\d{1,8}")) {
      change.setText("");
      change.setRange(0, 0);
      change.selectRange(0, change.getControlText().length());
    }
    return change;
  }

  private void number(
      Setting<Integer> setting,
      String id,
      String name,
      int least,
      int most,
      int step,
      String hint) {
    numbers.put(
        setting, spinner(workspace.settings().get(setting), id, name, least, most, step, hint));
  }

  private Spinner<Integer> spinner(
      int value, String id, String name, int least, int most, int step, String hint) {
    Spinner<Integer> spinner = Widgets.named(new Spinner<>(least, most, value, step), id, name);
    spinner.setEditable(true);
    spinner.setPrefWidth(130);
    spinner.getEditor().setAccessibleText(name);
    spinner.getEditor().setTextFormatter(new TextFormatter<String>(SettingsForm::digitsOnly));
    addRow(getRowCount(), new Label(name), spinner, Widgets.label(hint, "muted"));
    return spinner;
  }
}
